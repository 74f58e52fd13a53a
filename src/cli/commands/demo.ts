import { t } from '@vscode/l10n';
import os from 'node:os';
import path from 'node:path';
import type { Call } from '../call';
import { loop } from '../loop';
import { copySample } from '../sample';
import { print } from '../screen';

export function execute(call: Call): Promise<number> {
  // This code runs from dist/.
  const cwd = copySample(path.dirname(__dirname), os.tmpdir());
  print(
    [
      t`This demo has real git and real tests. Its agent is a script, not a model, and makes one false claim.`,
    ],
    [t`Afterwards, look around in ${cwd}`],
    [],
  );
  return loop({ ...call, cwd }, { kind: 'stories' });
}
