import { createHash } from 'node:crypto';
import { t } from '@vscode/l10n';
import { type PageChange, plain, readIfPresent } from '../../core/api';
import { type Html, link, markup } from './html';

export type Screenshots = (page: PageChange) => Html | false;

/** Draws a page before and after the work, unless it looks the same in both, or this pair has been drawn already. */
export function screenshots(addressOf: (file: string) => string): Screenshots {
  const drawn = new Set<string>();
  return ({ label, before, after }) => {
    const [was, is] = [digestOf(before), digestOf(after)];
    if (!is || is === was || drawn.has(was + is)) return false;
    drawn.add(was + is);
    const figure = (caption: string, file?: string): Html =>
      file
        ? markup`<figure><figcaption>${link('ralph.openPlace', { file }, caption)}</figcaption>
<div tabindex="0"><img src="${addressOf(file)}" alt="${caption}: ${plain(label)}" loading="lazy"></div></figure>`
        : markup`<figure><figcaption>${caption}</figcaption><div>${t`No picture`}</div></figure>`;
    return markup`<p class="facts">${plain(label)}</p>
<div class="screenshots">${figure(t`Before`, was && before)}${figure(t`After`, after)}</div>`;
  };
}

/** Empty if there is no such picture, or no longer. */
function digestOf(file: string | undefined): string {
  const bytes = file && readIfPresent(file);
  return bytes ? createHash('sha256').update(bytes).digest('hex') : '';
}
