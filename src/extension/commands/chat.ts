import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { HOST_NAMES, HOSTS, installChat, listed, removeChat } from '../../core/api';
import { inform } from '../views/notify';
import { answer, type Call } from './call';

/** Installs or removes what a loop inside a chat needs. Given a host's name, it installs without asking. */
export async function setUpChat(call: Call): Promise<void> {
  const root = await call.root();
  const items = [
    ...HOST_NAMES.map((host) => ({ label: t`Install for ${HOSTS[host].title}`, host, remove: false })),
    ...HOST_NAMES.map((host) => ({ label: t`Remove from ${HOSTS[host].title}`, host, remove: true })),
  ];
  const placeHolder = t`Hooks, slash commands, subagents, a skill and a rule`;
  const { host, remove } =
    items.find((item) => item.host === call.texts[0]) ??
    (await answer(vscode.window.showQuickPick(items, { placeHolder })));

  const dist = call.workbench.context.asAbsolutePath('dist');
  const { kept } = remove ? removeChat(root.root, host) : installChat(root.root, host, dist, root.settings());
  const { title } = HOSTS[host];
  const news = remove
    ? t`Ralph Loop's files for ${title} are removed.`
    : t`Open a new ${title} chat in this folder, and send /ralph-loop-help.`;
  inform(kept.length > 0 ? `${news} ${t`These files are yours, and were kept: ${listed(kept)}`}` : news);
}
