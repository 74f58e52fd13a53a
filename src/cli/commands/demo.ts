import os from 'node:os';
import path from 'node:path';
import { t } from '@vscode/l10n';
import { loop } from '../loop';
import { copySample } from '../sample';
import { print } from '../screen';
import type { Call } from '../table';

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
