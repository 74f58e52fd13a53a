import { t } from '@vscode/l10n';
import {
  browserAdvice,
  chatHasNoSandbox,
  columns,
  CONFIG_FILE,
  extrasOnOffer,
  findRepository,
  hasCode,
  type HostName,
  HOSTS,
  indent,
  init,
  initCi,
  installChat,
  proposeSetup,
  RalphError,
  removeChat,
  requireMechanism,
  sandboxOffer,
  sandboxText,
  type Span,
  StatusReader,
  verifierLabel,
} from '../../core/api';
import type { Call } from '../options';
import { print, warningLines } from '../screen';

export async function setUp(call: Call): Promise<number> {
  const { chat, remove, agent, verify, ci, sandbox } = call.options;
  if (remove && !chat)
    throw new RalphError('usage', t`--remove needs --chat.`, t`Add --chat cursor or --chat claude.`);
  if (sandbox && chat) throw chatHasNoSandbox();
  if (sandbox && ci)
    throw new RalphError('usage', t`--sandbox cannot go with --ci.`, t`Leave one of them out.`);
  if (ci) await writeWorkflow(call);
  else if (!chat || agent !== undefined || verify !== undefined) await writeConfig(call);
  if (chat) setUpChat(call, chat);
  return 0;
}

const fileRows = (changed: string[], kept: string[], change = t`Written`): Span[][] => [
  ...changed.map((file): Span[] => [['good', change], file]),
  ...kept.map((file): Span[] => [['dim', t`Kept as it is`], file]),
];

async function writeWorkflow({ where: { cwd }, options }: Call): Promise<void> {
  // Every bundle of the CLI lies in the same folder.
  const { written, kept, secret } = await initCi({ cwd, named: options.agent, dist: __dirname });
  const steps = [
    ...(secret ? [t`Add the repository secret ${secret}.`] : []),
    t`Allow GitHub Actions to create pull requests, in the repository's settings.`,
    t`Commit these files and the plan, push, and start "Ralph Loop" from the Actions tab.`,
  ];
  print(...columns(fileRows(written, kept)), [], ...steps.map((step) => [`- ${step}`]));
}

function setUpChat({ where: { cwd, settings }, options: { remove } }: Call, host: HostName): void {
  const { root } = new StatusReader(cwd);
  const { changed, kept } = remove ? removeChat(root, host) : installChat(root, host, __dirname, settings);
  const rows = fileRows(changed, kept, remove ? t`Removed` : t`Written`);
  print([['bold', root]], ...indent(rows.length > 0 ? columns(rows) : [[t`Nothing had to change.`]]));
  if (!remove)
    print([], [t`Open a new ${HOSTS[host].title} chat in this folder, and send /ralph-loop-help.`]);
}

async function writeConfig({ where: { cwd, flags }, options }: Call): Promise<void> {
  const reader = new StatusReader(cwd);
  const { root } = reader;
  const proposal = await proposeSetup(root);
  const agent = options.agent ?? proposal.agents[0];
  const verifiers = flags.verifiers ?? proposal.verifiers;
  if (options.sandbox) await requireMechanism();
  const sandbox = options.sandbox ?? proposal.sandbox;
  const { written, kept } = init(root, { ...proposal, agent, verifiers, sandbox });

  const rows = fileRows(written, kept);
  const warnings = findRepository(root) ? [] : [t`A loop needs a git repository. Run "git init".`];
  if (written.includes(CONFIG_FILE)) {
    if (agent) rows.push([['dim', t`Agent`], agent]);
    else warnings.push(t`No agent was found. "ralph-loop doctor" says how to install one.`);
    rows.push(...verifiers.map((verifier): Span[] => [['dim', t`Verifier`], verifierLabel(verifier)]));
    if (proposal.setup) rows.push([['dim', 'setup'], proposal.setup]);
    if (sandbox !== undefined) rows.push([['dim', t`Sandbox`], sandbox ? sandboxText(true) : sandboxOffer()]);
    for (const { key, name, gives, costs } of extrasOnOffer())
      rows.push(
        [['dim', name], t`Off. To turn it on, set ${`"${key}": true`} in ${CONFIG_FILE}.`],
        ['', gives],
        ['', costs],
      );
    if (proposal.awaitsBrowser) warnings.push(`${browserAdvice()} ${JSON.stringify(proposal.awaitsBrowser)}`);
    if (verifiers.length === 0) {
      if (hasCode(root)) warnings.push(t`No verifier was found. Add your checks to ${CONFIG_FILE}.`);
      else
        rows.push([
          ['dim', t`Verifier`],
          t`There is no code yet. A loop looks for verifiers again after each attempt.`,
        ]);
    }
  } else if (options.agent ?? options.verify ?? options.sandbox) {
    warnings.push(t`Your options were not saved, because ${CONFIG_FILE} exists. Edit it instead.`);
  }
  print(
    [['bold', root]],
    ...indent([...columns(rows), ...warningLines(warnings)]),
    [],
    ...columns([
      [t`Check the setup:`, ['accent', 'ralph-loop doctor']],
      ...(written.includes('AGENTS.md') ? [[t`Edit and commit:`, 'AGENTS.md']] : []),
      reader.read().plan
        ? [t`Start the loop:`, ['accent', 'ralph-loop run']]
        : [t`Draft stories:`, ['accent', 'ralph-loop plan "GOAL"']],
    ]),
  );
}
