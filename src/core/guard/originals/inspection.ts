import type { Verifier } from '../../config/config';
import { commandsIn } from './scripts/shell';

const READS_TEXT = /^(e?grep|rg|findstr|test|\[\[?|ls|cat|head|tail|wc|jq|echo|exit|git check-ignore)( |$)/;

/**
 * Whether a verifier only looks at files, as `grep -q dist .gitignore` does. The files that it names are what it
 * checks, even where they are tests or settings, so it has no originals.
 */
export function onlyInspects(verifier: Verifier): boolean {
  return 'run' in verifier && commandsIn(verifier.run).every(({ words }) => READS_TEXT.test(words.join(' ')));
}
