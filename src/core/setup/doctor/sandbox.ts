import { t } from '@vscode/l10n';
import type { Config } from '../../config/config';
import { canSandbox, requireMechanism } from '../../sandbox/mechanism';
import { sandboxText } from '../../status/wording';
import { failed, type Finding, ok } from './finding';

/** Says nothing of one that is neither asked for nor to be had. */
export async function examineSandbox({ sandbox }: Config): Promise<Finding | undefined> {
  const finding = ok(t`Sandbox`, sandboxText(sandbox));
  if (!sandbox) return (await canSandbox()) ? { ...finding, remedy: sandboxOffer() } : undefined;
  return requireMechanism().then(
    () => finding,
    (error: unknown) => failed(finding.topic, error),
  );
}

export const sandboxOffer = (): string =>
  t`A sandbox works on this machine. Turn it on with "sandbox": true in .ralph/config.json, or with --sandbox.`;
