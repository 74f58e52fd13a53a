import path from 'node:path';
import { stat } from '../../plan/find/places';
import { readTextFile } from '../../text/text-file';

const QUOTED_BYTES = 60_000;

/** The goal that a file states. A planner is sent to another tool's records, which may be a large file or a folder. */
export function goalIn(file: string): string {
  const stats = stat(file);
  if (!stats || /\.(?:md|markdown|txt)$/i.test(file)) return readTextFile(file);
  const goal = `Do the work that is recorded in ${file.replaceAll(path.sep, '/')}, and in the documents that go with it. Leave out what is closed or done.`;
  return stats.isFile() && stats.size <= QUOTED_BYTES ? `${goal}\n\n${readTextFile(file)}` : goal;
}
