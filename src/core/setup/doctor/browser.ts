import { t } from '@vscode/l10n';
import { findBrowser, noBrowser } from '../../checks/page/find-browser';
import type { Verifier } from '../../config/config';
import { failed, type Finding } from './finding';

/** Says nothing unless one of the verifiers needs a browser. */
export function examineBrowser(verifiers: Verifier[]): Finding[] {
  if (!verifiers.some((verifier) => 'page' in verifier)) return [];
  const [topic, browser] = [t`Browser`, findBrowser()];
  return [
    browser ? { topic, state: 'ok', text: t`Pages are opened in ${browser}.` } : failed(topic, noBrowser()),
  ];
}
