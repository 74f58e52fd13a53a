import fs from 'node:fs';
import path from 'node:path';
import { t } from '@vscode/l10n';
import {
  type AgentName,
  CONFIG_FILE,
  doctor,
  type Finding,
  findRepository,
  HOST_NAMES,
  HOSTS,
  init,
  installChat,
  listed,
  proposeSetup,
  removeChat,
  type Verifier,
  verifierLabel,
} from '../../core/api';
import { forEditor } from '../dialogs/advice';
import { askForLine, pick, pickSome } from '../dialogs/ask';
import { button, gitInitButton, liveTestButton } from '../dialogs/buttons';
import { inform, notify, warn, withProgress } from '../dialogs/notify';
import { configOf } from '../roots/config';
import { consentToChecks } from '../runner/consent';
import type { Workbench } from '../workbench';
import type { Call } from './call';
import { reveal } from './show';

export async function setUp(call: Call): Promise<void> {
  const { root, plan } = await call.markedRoot();
  const file = path.join(root, CONFIG_FILE);
  const proposal = await proposeSetup(root);
  // A configuration that exists is kept, so there would be nothing to do with the answers.
  const isNew = !fs.existsSync(file);
  const choice = isNew && {
    agent: await askForAgent(proposal.agents),
    verifiers: await askForChecks(proposal.verifiers),
  };
  const { written } = init(root, { ...proposal, ...choice });
  await reveal({ file });
  inform(
    written.length > 0
      ? t`Ralph Loop is set up. It wrote ${written.join(', ')}.`
      : t`Ralph Loop was set up already. Nothing was changed.`,
    ...(findRepository(root) ? [] : [gitInitButton()]),
    button(plan === undefined ? 'ralph.planFromGoal' : 'ralph-loop', { root }),
  );
  const advice = forEditor(t`No agent was found. "ralph-loop doctor" says how to install one.`, root);
  if (choice && !choice.agent) warn(advice.text, ...advice.buttons);
}

async function askForAgent(installed: AgentName[]): Promise<AgentName | undefined> {
  if (installed.length < 2) return installed[0];
  const items = installed.map((label) => ({ label }));
  return (await pick(items, t`Which agent?`)).label;
}

async function askForChecks(detected: Verifier[]): Promise<Verifier[]> {
  if (detected.length === 0) {
    const prompt = t`Give a command that exits with 0 when all is well. In a new project, leave this empty.`;
    const run = await askForLine(prompt, { placeHolder: 'npm test' });
    return run ? [{ run }] : [];
  }
  const items = detected.map((verifier) => ({ label: verifierLabel(verifier), picked: true, verifier }));
  return (await pickSome(items, t`Which checks decide that work is done?`)).map(({ verifier }) => verifier);
}

/** Writes the doctor's findings to the log, and says the worst of them. */
export async function checkSetup(call: Call): Promise<void> {
  const { workbench } = call;
  const live = call.texts.includes('--live');
  const root = await call.root();
  // With a broken configuration the doctor runs nothing, and says what is wrong with it.
  const config = await configOf(root).catch(() => undefined);
  if (config) await consentToChecks(root, config);
  const faults: Finding[] = [];
  workbench.output.show(true);
  await withProgress(t`Checking the setup`, async ({ signal }, say) => {
    for await (const finding of doctor({ ...root.where, live, signal })) {
      logFinding(workbench, finding);
      if (finding.state !== 'ok') faults.push(finding);
      say(finding.topic);
    }
  });
  const worst = faults.find(({ state }) => state === 'error') ?? faults[0];
  const fix = forEditor(worst?.remedy ?? '', root.root).buttons.slice(0, 1);
  const others = [
    button('ralph.openConfig', { root: root.root }),
    ...(live ? [] : [liveTestButton(root.root)]),
  ];
  notify({
    level: !worst ? 'info' : worst.state === 'error' ? 'error' : 'warning',
    text: worst ? findingLine(worst) : t`Everything that a loop needs is in place.`,
    buttons: [...fix, ...others.filter(({ title }) => title !== fix[0]?.title)],
  });
}

const findingLine = ({ topic, text, remedy = '' }: Finding): string =>
  `${topic}: ${text} ${forEditor(remedy).text}`.trim();

export function logFinding({ output }: Workbench, finding: Finding): void {
  output[({ ok: 'info', warning: 'warn', error: 'error' } as const)[finding.state]](findingLine(finding));
}

/** Installs or removes what a loop inside a chat needs. Given a host's name, it installs without asking. */
export async function setUpChat(call: Call): Promise<void> {
  const root = await call.root();
  const items = [
    ...HOST_NAMES.map((host) => ({ label: t`Install for ${HOSTS[host].title}`, host, remove: false })),
    ...HOST_NAMES.map((host) => ({ label: t`Remove from ${HOSTS[host].title}`, host, remove: true })),
  ];
  const placeHolder = t`Hooks, slash commands, subagents, a skill and a rule`;
  const { host, remove } =
    items.find((item) => item.host === call.texts[0]) ?? (await pick(items, placeHolder));

  const dist = call.workbench.context.asAbsolutePath('dist');
  const { kept } = remove ? removeChat(root.root, host) : installChat(root.root, host, dist, root.settings());
  const { title } = HOSTS[host];
  const news = remove
    ? t`Ralph Loop's files for ${title} are removed.`
    : t`Open a new ${title} chat in this folder, and send /ralph-loop-help.`;
  inform(kept.length > 0 ? `${news} ${t`These files are yours, and were kept: ${listed(kept)}`}` : news);
}
