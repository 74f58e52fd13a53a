import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Verifier } from '../../config/config';
import { RalphError } from '../../error';
import { variable } from '../../process/environment';
import { findProgram } from '../../process/find';

const ON_PATH = [
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'microsoft-edge-stable',
  'chromium',
  'chromium-browser',
];
const MAC_APPS = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const WINDOWS_PROGRAMS = [
  'Google\\Chrome\\Application\\chrome.exe',
  'Microsoft\\Edge\\Application\\msedge.exe',
  'Chromium\\Application\\chrome.exe',
];

/** Where Chrome, Edge or Chromium may be, in order of preference: paths, and names to look for on the PATH. */
export function browserCandidates(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  const read = (name: string): string[] => [variable(env, name, platform) ?? ''].filter(Boolean);
  const chosen = read('CHROME_PATH');
  if (chosen.length > 0) return chosen;
  if (platform === 'win32') {
    const folders = ['LOCALAPPDATA', 'ProgramFiles', 'ProgramFiles(x86)'].flatMap(read);
    return WINDOWS_PROGRAMS.flatMap((program) => folders.map((folder) => path.win32.join(folder, program)));
  }
  const homes = platform === 'darwin' ? ['', ...read('HOME')] : [];
  const apps = MAC_APPS.flatMap((app) =>
    homes.map((home) => `${home}/Applications/${app}.app/Contents/MacOS/${app}`),
  );
  return [...apps, ...ON_PATH];
}

export function findBrowser(): string | undefined {
  return browserCandidates(process.env, process.platform)
    .map((candidate) => findProgram(candidate))
    .find(Boolean);
}

export function noBrowser(): RalphError {
  const chosen = process.env.CHROME_PATH;
  return new RalphError(
    'verifier',
    chosen
      ? t`A page verifier needs a browser, and CHROME_PATH names none: ${chosen}`
      : t`A page verifier needs Chrome, Edge or Chromium, and none was found.`,
    t`Install Chrome, Edge or Chromium, or set CHROME_PATH to its program.`,
  );
}

/** Throws if one of the verifiers looks at a page, and there is no browser to do it with. */
export function requireBrowserFor(verifiers: readonly Verifier[]): void {
  if (verifiers.some((verifier) => 'page' in verifier) && !findBrowser()) throw noBrowser();
}
