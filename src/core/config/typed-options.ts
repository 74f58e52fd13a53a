import { t } from '@vscode/l10n';
import { RalphError } from '../error';
import { oneLine } from '../text/plain';
import { suggest } from '../text/suggest';
import { flagOf, type LoopOptions, type OptionTable, words } from './options';

interface Word {
  text: string;
  /** It is no option, whatever it looks like. */
  isText?: boolean;
}

/** Also one whose dashes were mistyped, or changed by an input method: it must not slip into the prompt. */
const OPTION = /^[-–—−－ー]{1,2}([a-z][\w-]*)(?:=(.*))?$/s;

/** Takes the options of `table` out of a line that was typed in the editor or in a chat. Paths are from `root`. */
export function readOptions<Typed extends Word>(
  line: Typed[],
  table: Partial<OptionTable<LoopOptions>>,
  root: string,
): { options: LoopOptions; positionals: Typed[] } {
  const names = Object.keys(table) as (keyof LoopOptions)[];
  const options: LoopOptions = {};
  const positionals: Typed[] = [];
  const rest = line.toReversed();
  for (let word; (word = rest.pop());) {
    const [, typed, inline] = OPTION.exec(word.text) ?? [];
    if (typed === undefined || word.isText) {
      positionals.push(word);
      continue;
    }
    const flag = `--${typed}`;
    const name = names.find((each) => flagOf(each) === flag) ?? refuseUnknown(flag, names.map(flagOf));
    const parse = table[name]?.parse;
    if (!parse && inline !== undefined)
      throw new RalphError('usage', t`${flag} takes no value.`, t`Leave it out, or see the help.`);
    const value = parse
      ? parse(words(inline ?? rest.pop()?.text ?? '', flag), flag, root, options[name] as never)
      : true;
    Object.assign(options, { [name]: value });
  }
  return { options, positionals };
}

function refuseUnknown(flag: string, known: string[]): never {
  const near = suggest(flag, known);
  const remedy = near ? t`Did you mean ${near}?` : t`If it is part of the prompt, put the prompt in quotes.`;
  throw new RalphError('usage', t`There is no option ${oneLine(flag, 60)} here.`, remedy);
}
