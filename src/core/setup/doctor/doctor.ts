import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import type { Config } from '../../config/config';
import { CONFIG_FILE, loadConfig } from '../../config/load';
import { RalphError } from '../../error';
import { findRepository, fromRoot, realPath } from '../../git/project';
import { findPlans, findRoot, locatePlan } from '../../plan/find/locate';
import { otherWays } from '../../plan/find/no-plan';
import { formatAt } from '../../plan/formats/recognise';
import type { Story } from '../../plan/plan';
import { readPlan } from '../../plan/read';
import { examineAgents } from './agents';
import { examineLive } from './calls';
import { examineGit } from './git';
import { examineSandbox } from './sandbox';
import { examineBrowser, examineVerifiers } from './verifiers';
import { failed, type Finding, ok, warning } from './finding';

interface Examination {
  cwd: string;
  planFile?: string;
  settings?: unknown;
  /** Spend one small call of the agent. */
  live?: boolean;
  /** Aborting it ends the findings early. */
  signal?: AbortSignal;
}

/** Looks at all that a loop needs. A fault hides only what depends on it. */
export async function* doctor(examination: Examination): AsyncIterable<Finding> {
  const { cwd, planFile, settings, live, signal } = examination;
  const root = findRoot(realPath(cwd), findRepository(cwd)?.top);
  yield* await examineGit(cwd, signal).catch((error: unknown) => [failed('Git', error)]);
  const { findings, stories = [] } = examinePlan(root, planFile && realPath(path.resolve(cwd, planFile)));
  yield* findings;

  const { config, finding } = examineConfig(root, settings);
  yield finding;
  if (signal?.aborted) return;
  yield* await examineAgents(root, config, signal);
  if (!config) return;
  const sandbox = await examineSandbox(config);
  if (sandbox) yield sandbox;
  // What is meant to be confined is not run in any other way.
  if (sandbox?.state === 'error') return;
  if (live) yield* await examineLive(root, config, signal);
  yield* examineBrowser([...(config.verifiers ?? []), ...stories.flatMap(({ verify }) => verify)]);
  yield* examineVerifiers({ root, config, signal });
}

function examinePlan(root: string, explicit?: string): { findings: Finding[]; stories?: readonly Story[] } {
  const topic = t`Plan`;
  try {
    const file = locatePlan(root, explicit);
    if (file === undefined) {
      const ways = [...otherWays(root), t`Draft one with "ralph-loop plan". Prompt and fix loops need none.`];
      return { findings: [warning(topic, t`There is no plan.`, ways.join(' '))] };
    }
    const { stories, warnings } = readPlan(file);
    const open = stories.filter(({ done }) => !done).length;
    const valid = ok(topic, t`${fromRoot(root, file)} is valid. Open stories: ${open} of ${stories.length}.`);
    return { findings: [valid, ...warnings.map((text) => warning(topic, text))], stories };
  } catch (error) {
    const finding = failed(topic, error);
    // Other tools' plans pile up in a project, and nothing is wrong with that.
    const isChoice =
      error instanceof RalphError && error.code === 'several-plans' && findPlans(root).every(formatAt);
    return { findings: [isChoice ? { ...finding, state: 'warning' } : finding] };
  }
}

function examineConfig(root: string, settings: unknown): { config?: Config; finding: Finding } {
  const topic = t`Configuration`;
  try {
    const config = loadConfig(root, {}, settings);
    const text = fs.existsSync(path.join(root, CONFIG_FILE))
      ? t`${CONFIG_FILE} is valid.`
      : t`There is no ${CONFIG_FILE}, so the defaults apply.`;
    return { config, finding: ok(topic, text) };
  } catch (error) {
    return { finding: failed(topic, error) };
  }
}
