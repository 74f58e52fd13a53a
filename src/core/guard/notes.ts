import path from 'node:path';
import { readIfPresent, replaceFile } from '../process/files';
import { maskSecrets } from '../process/secrets';
import { addGuardrail, readProgress } from '../prompt/progress';
import { decodeText, editText } from '../text/decode';
import type { Guarded } from './turn';

/** The agent may write in the progress file, but it may not drop a guardrail, and a secret must not be committed. */
export function tidyProgress({ project, own }: Guarded, before: Buffer | undefined): void {
  const file = path.resolve(project.root, own.progress);
  const found = readIfPresent(file);
  const bytes = found ?? before;
  if (!bytes) return;
  const guardrails = readProgress(decodeText(before ?? Buffer.alloc(0))).guardrails.split('\n');
  const tidied = editText(bytes, (text) => {
    const dropped = guardrails.filter((line) => line.trim() && !text.includes(line.trim()));
    return maskSecrets(dropped.reduce((all, line) => addGuardrail(all, line.replace(/^\s*[-*] /, '')), text));
  });
  if (!found?.equals(tidied)) replaceFile(file, tidied);
}
