import { t } from '@vscode/l10n';
import path from 'node:path';
import { count, flagsOf, landBundles, listReady, RalphError, workToBundle } from '../../core/api';
import type { Call } from '../call';
import { EXIT_CODES } from '../exit';
import { watched } from '../screen';

/** The steps of the workflow that `init --ci` writes. */
export async function execute({ cwd, settings, options, args }: Call): Promise<number> {
  const where = { cwd, planFile: options.plan, flags: flagsOf(options), settings };
  const [step, folder, place] = args;
  if (step === 'list' && folder === undefined) {
    process.stdout.write(`${JSON.stringify(await listReady(where))}\n`);
    return 0;
  }
  if (folder === undefined || step !== (place === undefined ? 'land' : 'work')) {
    throw new RalphError(
      'usage',
      t`That is not a step of the workflow.`,
      t`Give one of these: ${'ci list, ci work FOLDER NUMBER, ci land FOLDER'}.`,
    );
  }
  const bundles = path.resolve(cwd, folder);
  return watched(async (screen, signal) => {
    const watching = { signal, onEntry: screen.show };
    const run =
      place === undefined
        ? landBundles(where, bundles, watching)
        : workToBundle(where, count(place, 'ci work'), bundles, watching);
    return EXIT_CODES[await run];
  });
}
