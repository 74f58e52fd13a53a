import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { oneLine } from '../text/plain';

export interface Slash {
  prompt: string;
  maxIterations?: number;
  promise?: string;
  verify: string[];
}

/** A quotation opens at the start of a word and closes at the end of one, so an apostrophe opens none. */
const QUOTED = String.raw`(?:"[^]*?"|'[^]*?'|“[^]*?”)(?!\S)`;
/** Word processors and input methods change an option's dashes. */
const OPTION = String.raw`(?:--|[–—−－]{1,2})([a-z][\w-]*)(?:(?:=|\s+(?!--))(${QUOTED}|\S+)|=?(?!\S))`;
const CODE = '`[^`]*`\\S*';
const WORD = new RegExp(String.raw`${OPTION}|${QUOTED}|${CODE}|\S+`, 'g');

const unquote = (text: string): string =>
  new RegExp(`^${QUOTED}`).exec(text)?.[0] === text ? text.slice(1, -1) : text;

/** Reads what follows `/ralph-loop`. All that is no option is the prompt, as it was typed. */
export function parseSlash(text: string): Slash {
  const slash: Slash = { prompt: '', verify: [] };
  const rest = text.replace(WORD, (word, name: string | undefined, value: string | undefined) => {
    if (name === undefined) return word;
    Object.assign(slash, readOption(name, unquote(value ?? ''), slash));
    return '';
  });
  const prompt = unquote(rest.trim()).trim();
  if (!prompt) throw new RalphError('usage', t`The prompt is empty.`, t`Say what to do, in quotes.`);
  return { ...slash, prompt };
}

function readOption(name: string, value: string, { verify }: Slash): Partial<Slash> {
  const flag = `--${name}`;
  if (!['max-iterations', 'completion-promise', 'verify'].includes(name)) {
    throw new RalphError(
      'usage',
      t`There is no option ${flag} here.`,
      t`Use --max-iterations, --completion-promise or --verify. If it is part of the prompt, put the prompt in quotes.`,
    );
  }
  if (!value.trim())
    throw new RalphError('usage', t`${flag} needs a value.`, t`Put the value right after ${flag}.`);
  if (name === 'completion-promise') return { promise: value };
  if (name === 'verify') return { verify: [...verify, value] };
  const digits = value.normalize('NFKC');
  if (/^\d{1,9}$/.test(digits)) return { maxIterations: Number(digits) || undefined };
  throw new RalphError(
    'usage',
    t`${flag} cannot be "${oneLine(value, 60)}".`,
    t`Give a whole number from 1 up.`,
  );
}
