import { t } from '@vscode/l10n';
import {
  columns,
  commandLine,
  finish,
  type Finished,
  type Finishing,
  type FinishStep,
  fixToFinish,
  indent,
  type Line,
  looseEnds,
  prepareFinish,
  quote,
  RalphError,
  readMerge,
  shellWord,
} from '../../core/api';
import { EXIT_CODES } from '../exit';
import type { Call } from '../options';
import { watched } from '../screen';

export async function finishBranch({ where, options }: Call): Promise<number> {
  if (options.merge && options.pr)
    throw new RalphError('usage', t`--merge cannot go with --pr.`, t`Leave one of them out.`);
  const step = options.merge ? 'merge' : options.pr ? 'pr' : 'check';
  const finishing = await prepareFinish(where);
  return watched(async (watching, screen) => {
    if (options.fix) return EXIT_CODES[await fixToFinish(finishing, step, watching)];
    screen.say([['bold', t`Finishing ${finishing.branch}`]]);
    for (const { title, items } of looseEnds(finishing))
      screen.say([], [['warning', title]], ...indent(items.map((item) => [item])));
    if (finishing.config.setup !== undefined) screen.say([], [['bold', t`Preparing a clean checkout`]]);
    const result = await finish(finishing, step, watching);
    const [first = '', ...rest] = result.sentences;
    const more = [...rest.map((line) => [line]), ...(await next(result, step, finishing, options.plan))];
    screen.say([], [[result.kind === 'red' ? 'bad' : 'good', first]], ...indent(more));
    return result.kind === 'red' ? 1 : 0;
  });
}

async function next(
  result: Finished,
  step: FinishStep,
  finishing: Finishing,
  plan?: string,
): Promise<Line[]> {
  const { home, branch, base } = finishing;
  const offer = (...rows: [string, string][]): Line[] =>
    columns(rows.map(([label, command]) => [label, ['accent', command]]));
  const finishWith = (flags: string): string => commandLine(`finish ${flags}`, plan);
  switch (result.kind) {
    case 'green':
      if (base === undefined) return [];
      if ((await readMerge(home, branch)).isMerged) return [[t`${base} has all of ${branch} already.`]];
      return offer(
        [t`Merge it into ${base}:`, finishWith('--merge')],
        [t`Open a pull request:`, finishWith('--pr')],
      );
    case 'red':
      return [
        ...quote(result.failures.join('\n'), 20),
        ...offer([
          t`If the code is at fault, have a loop fix it on a new branch:`,
          finishWith(step === 'merge' ? '--merge --fix' : '--fix'),
        ]),
      ];
    case 'merged':
      return result.spent.flatMap((top) =>
        offer([t`Remove its worktree:`, `git worktree remove --force ${shellWord(top)}`]),
      );
    case 'pull-request':
      return [[['accent', result.url]]];
  }
}
