import type { Config } from '../config/config';
import type { Project } from '../git/project';
import { canSandbox } from '../sandbox/mechanism';
import { StatusReader } from '../status/read';

/** The sandbox that the latest run had, if it can still be had. What that run's agent wrote stays confined after it. */
export async function inheritSandbox({ root }: Project): Promise<Config['sandbox']> {
  const sandbox = new StatusReader(root).read().run?.sandbox;
  return sandbox && (await canSandbox()) ? sandbox : false;
}
