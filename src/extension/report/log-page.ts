import { t } from '@vscode/l10n';
import { type Line, lineCount, type Passage, plain } from '../../core/api';
import type { Target } from '../views/row';
import { type Frame, type Html, htmlDocument, link, markup } from './html';

/** All that a link on the page can do. */
export const LOG_COMMANDS = ['ralph.showLog', 'ralph.openPlace'];

/** An iteration's log. `live` is its target while it is under way: drawing again unasked would fold what is being read. */
export function logPage(frame: Frame, passages: Passage[], live?: Target): string {
  return htmlDocument(
    frame,
    t`Ralph Log`,
    markup`<main class="log">
${passages.map(passage)}
${live && markup`<p class="facts">${t`It is still under way.`} ${link('ralph.showLog', live, t`Refresh`)}</p>`}
</main>`,
  );
}

function passage(each: Passage): Html {
  if ('said' in each) return markup`<blockquote aria-label="${t`The agent says:`}">${each.said}</blockquote>`;
  const { lines, output, file } = each;
  const raw = file !== undefined && link('ralph.openPlace', { file }, t`Open the Raw Log`);
  if (!output)
    return markup`${lines.map((line, index) => markup`<div class="line">${spans(line)}  ${index === 0 && raw}</div>`)}`;
  return markup`<details>
<summary class="line">${lines.map(spans)}  <span class="dim">(${lineCount(output)})</span></summary>
<pre tabindex="0">${output}</pre>${raw}
</details>`;
}

/** The page has a margin and a rule of its own. */
function spans(line: Line): Html[] {
  const shown = line.map((span): [string, string] => (typeof span === 'string' ? ['', span] : span));
  return shown.map(([tone, text], index) => {
    const words = plain(text).replace(/^[│└] /, '');
    return markup`<span class="${tone}">${index === 0 ? words.trimStart() : words}</span>`;
  });
}
