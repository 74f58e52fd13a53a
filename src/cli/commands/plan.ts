import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { t } from '@vscode/l10n';
import {
  acceptDraft,
  actionLine,
  commandLine,
  type Config,
  type Draft,
  draftedStoryLines,
  draftFromGoal,
  draftFromIssues,
  draftFromProblems,
  fromRoot,
  goalIn,
  indent,
  type Line,
  loadConfig,
  RalphError,
  StatusReader,
  tryDraftedChecks,
} from '../../core/api';
import { Cancelled } from '../exit';
import type { Call } from '../options';
import { print, screenWidth, warningLines, watched } from '../screen';
import { findingLines } from './doctor';

export async function plan(call: Call): Promise<number> {
  const { cwd, flags, settings } = call.where;
  const { root } = new StatusReader(cwd);
  const config = loadConfig(root, flags, settings);
  const draft = await draftFor(call, root, config);
  if (!draft) {
    print([t`There is no open issue that the plan does not have.`]);
    return 0;
  }
  const { file, warnings } = draft.plan;
  const name = fromRoot(root, file);
  // Stories from problems can be many, and their titles say it all.
  const stories = draft.added.flatMap((story): Line[] =>
    call.options.fromProblems && story.verify.length === 0
      ? [[['accent', story.id], ' ', story.title]]
      : draftedStoryLines(story),
  );
  print(...stories, [], ...warningLines(warnings));
  if (process.stdin.isTTY && process.stdout.isTTY && !(await agrees(t`Add these stories to ${name}?`))) {
    print([t`Nothing was saved.`]);
    return 0;
  }
  const findings = await acceptDraft(root, draft);
  print([t`Stories added to ${name}: ${draft.added.length}`], ...findings.flatMap(findingLines));
  await watched(async ({ signal }, screen) => {
    for await (const finding of tryDraftedChecks(draft.added, { root, config, signal }))
      screen.say(...findingLines(finding));
    signal.throwIfAborted();
  });
  print([`${t`Start the loop:`} `, ['accent', commandLine('run', name)]]);
  return 0;
}

function draftFor(
  { args: [text], where, options }: Call,
  root: string,
  config: Config,
): Promise<Draft | undefined> {
  const { fromProblems, fromIssues, plan: planFile } = options;
  if ([text, fromProblems, fromIssues].filter((source) => source !== undefined).length !== 1) {
    const remedy = t`For example: ${'ralph-loop plan "Add a search page"'}`;
    throw new RalphError('usage', t`Give either a goal, --from-problems or --from-issues.`, remedy);
  }
  const goal = text === undefined ? undefined : goalOf(text, where.cwd);
  return watched(({ signal }, screen) => {
    const request = { root, config, planFile, signal };
    if (fromIssues !== undefined) {
      screen.say([t`Reading the open issues…`]);
      return draftFromIssues({ ...request, label: fromIssues === true ? undefined : fromIssues });
    }
    if (goal === undefined) {
      screen.say([t`Running the verifiers…`]);
      const by = fromProblems === 'code' ? 'code' : 'file';
      return draftFromProblems({ ...request, by, keepsVerifiers: options.verify !== undefined });
    }
    screen.say([t`The agent reads the project and drafts stories…`]);
    return draftFromGoal({
      ...request,
      goal,
      onAction: (action) => screen.say(...indent([actionLine(action, screenWidth() - 2)])),
    });
  });
}

/** A mistyped file name must not become a goal, and "Rewrite README.md" must not become a file name. */
function goalOf(text: string, cwd: string): string {
  const file = path.resolve(cwd, text);
  const looksLikeFile = /\.(md|markdown|txt|jsonl?|ya?ml)$/i.test(text) && /^[\w./\\:-]+$/.test(text);
  return looksLikeFile || (/[./\\_]/.test(text) && fs.existsSync(file)) ? goalIn(file) : text;
}

function agrees(question: string): Promise<boolean> {
  const terminal = readline.createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve, reject) => {
    const cancel = (): void => {
      print([]);
      reject(new Cancelled());
    };
    terminal.on('close', cancel);
    terminal.question(`${question} [Y/n] `, (answer) => {
      resolve(/^(y|yes|はい)?$/i.test(answer.normalize('NFKC').trim()));
      terminal.off('close', cancel).close();
    });
  });
}
