import { t } from '@vscode/l10n';
import { type AgentName, columns, initCi, type Line, type Span } from '../../core/api';
import { print } from '../screen';

export async function execute(cwd: string, named?: AgentName): Promise<number> {
  const { written, kept, secret } = await initCi({ cwd, named, dist: __dirname });
  const steps = [
    secret && t`Add the repository secret ${secret}.`,
    t`Allow GitHub Actions to create pull requests, in the repository's settings.`,
    t`Commit these files and the plan, push, and start "Ralph Loop" from the Actions tab.`,
  ];
  print(
    ...columns([
      ...written.map((file): Span[] => [['good', t`Written`], file]),
      ...kept.map((file): Span[] => [['dim', t`Kept as it is`], file]),
    ]),
    [],
    ...steps.flatMap((step): Line[] => (step ? [[`- ${step}`]] : [])),
  );
  return 0;
}
