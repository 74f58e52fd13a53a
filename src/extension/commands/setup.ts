import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import {
  type AgentName,
  type Config,
  CONFIG_FILE,
  doctor,
  type Finding,
  findRepository,
  init,
  loadConfig,
  proposeSetup,
  type Verifier,
  verifierLabel,
} from '../../core/api';
import type { Root } from '../roots/root';
import { consentToChecks } from '../runner/consent';
import { distinctButtons, forEditor } from '../views/advice';
import { withoutIcons } from '../views/inert';
import { inform, notify, withProgress } from '../views/notify';
import type { Workbench } from '../workbench';
import { answer, type Call } from './call';
import { reveal } from './open';

const LIVE = '--live';

export async function setUp(call: Call): Promise<void> {
  const { root, plan } = await call.markedRoot();
  const file = path.join(root, CONFIG_FILE);
  const proposal = await proposeSetup(root);
  // A configuration that exists is kept, so there would be nothing to do with the answers.
  const choice = fs.existsSync(file)
    ? proposal
    : {
        ...proposal,
        agent: await askForAgent(proposal.agents),
        verifiers: await askForChecks(proposal.verifiers),
      };
  const { written } = init(root, choice);
  await reveal({ file });
  const args = [{ root }];
  inform(
    written.length > 0
      ? t`Ralph Loop is set up. It wrote ${written.join(', ')}.`
      : t`Ralph Loop was set up already. Nothing was changed.`,
    ...(findRepository(root) ? [] : [{ title: t`Initialize Repository`, command: 'git.init', args: [true] }]),
    plan === undefined
      ? { title: t`Plan from a Goal`, command: 'ralph.planFromGoal', args }
      : { title: t`Start a Loop`, command: 'ralph-loop', args },
  );
}

async function askForAgent(installed: AgentName[]): Promise<AgentName | undefined> {
  if (installed.length < 2) return installed[0];
  const items = installed.map((label) => ({ label }));
  return (await answer(vscode.window.showQuickPick(items, { placeHolder: t`Which agent?` }))).label;
}

async function askForChecks(detected: Verifier[]): Promise<Verifier[]> {
  if (detected.length === 0) {
    const prompt = t`Give a command that exits with 0 when all is well. In a new project, leave this empty.`;
    const run = (
      await answer(vscode.window.showInputBox({ prompt, placeHolder: 'npm test', ignoreFocusOut: true }))
    ).trim();
    return run ? [{ run }] : [];
  }
  const items = detected.map((verifier) => ({
    label: withoutIcons(verifierLabel(verifier)),
    picked: true,
    verifier,
  }));
  const options = {
    canPickMany: true as const,
    placeHolder: t`Which checks decide that work is done?`,
    ignoreFocusOut: true,
  };
  return (await answer(vscode.window.showQuickPick(items, options))).map(({ verifier }) => verifier);
}

/** Writes the doctor's findings to the log, and says the worst of them. */
export async function checkSetup(call: Call): Promise<void> {
  const { workbench } = call;
  const live = call.texts.includes(LIVE);
  const root = await call.root();
  await vscode.workspace.saveAll(false);
  const config = readableConfig(root);
  if (config) await consentToChecks(workbench, root, config);
  const faults = { error: [] as Finding[], warning: [] as Finding[] };
  workbench.output.show(true);
  await withProgress(t`Checking the setup`, async (signal, say) => {
    const findings = doctor({
      cwd: root.root,
      planFile: root.planFile,
      settings: root.settings(),
      live,
      signal,
    });
    for await (const finding of findings) {
      logFinding(workbench, finding);
      if (finding.state !== 'ok') faults[finding.state].push(finding);
      say(finding.topic);
    }
  });
  const [worst] = [...faults.error, ...faults.warning];
  const text = worst ? findingLine(worst) : t`Everything that a loop needs is in place.`;
  const level = faults.error.length > 0 ? 'error' : faults.warning.length > 0 ? 'warning' : 'info';
  notify({
    level,
    text,
    buttons: distinctButtons([
      ...forEditor(worst?.remedy ?? '', root.root).buttons.slice(0, 1),
      { title: t`Open Configuration`, command: 'ralph.openConfig', args: [{ root: root.root }] },
      ...(live
        ? []
        : [
            {
              title: t`Test the Agent with One Call`,
              command: 'ralph.doctor',
              args: [{ root: root.root }, LIVE],
            },
          ]),
    ]),
  });
}

const findingLine = ({ topic, text, remedy = '' }: Finding): string =>
  `${topic}: ${text} ${forEditor(remedy).text}`.trim();

export function logFinding({ output }: Workbench, finding: Finding): void {
  output[({ ok: 'info', warning: 'warn', error: 'error' } as const)[finding.state]](findingLine(finding));
}

/** With a broken configuration the doctor runs nothing, and says what is wrong with it. */
function readableConfig(root: Root): Config | undefined {
  try {
    return loadConfig(root.root, {}, root.settings());
  } catch {
    return undefined;
  }
}
