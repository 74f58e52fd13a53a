import type { Config } from '../config/config';
import { findRepository, realPath } from '../git/project';
import { type Confine, confining, type Needs } from '../process/confinement';
import type { Launch } from '../process/launch';
import { type Mechanism, requireMechanism } from './mechanism';
import { machineRules, openWrites, prepareCaches, rulesFor } from './policy';
import { contains, inOrder, type Rule } from './rules';
import { watchWrites } from './stopped-write';
import { findKept, treeRules } from './tree-rules';

export interface SandboxRequest {
  root: string;
  sandbox: Config['sandbox'];
  /** Is told of each write that was stopped, once. */
  warn?: (text: string) => void;
}

/** Runs `work` with every process that it starts confined, if the sandbox is on. Throws where it cannot be had. */
export async function withSandbox<T>(request: SandboxRequest, work: () => Promise<T>): Promise<T> {
  return request.sandbox ? confining(confineWith(await requireMechanism(), request), work) : work();
}

function confineWith(mechanism: Mechanism, { root, sandbox, warn }: SandboxRequest): Confine {
  prepareCaches();
  const writes = openWrites(typeof sandbox === 'object' ? (sandbox.write ?? []) : [], root);
  const kept = new Map<string, ReturnType<typeof findKept>>();
  const readerFor = watchWrites(root, warn);

  /** Each process may change the working tree that it starts in, and no other. */
  async function projectRules(cwd: string, { onlyReads }: Needs): Promise<Rule[]> {
    const repository = findRepository(cwd);
    if (onlyReads) return rulesFor('read', [repository?.top ?? cwd], true);
    if (!repository) return rulesFor('write', [root]);
    // Asked once, so that a `.env` which the agent makes stays its own.
    const found = kept.get(repository.top) ?? findKept(repository);
    kept.set(repository.top, found);
    return treeRules(repository, await found);
  }

  return async (launch, cwd, needs = {}) => {
    const rules = inOrder([
      ...machineRules(needs.agent),
      ...(await projectRules(cwd, needs)),
      ...rulesFor('write', [...moved(writes, root, cwd), ...(needs.writes ?? [])]),
    ]);
    return { launch: wrap(mechanism, launch, cwd, rules), readLine: readerFor(cwd, rules) };
  };
}

/** An entry inside the project, such as `.env`, means that file in a job's own working tree. */
function moved(writes: string[], root: string, cwd: string): string[] {
  const [home, own] = [root, cwd].map((folder) => findRepository(folder)?.top);
  return writes.map((file) => (home && own && contains(home, file) ? own + file.slice(home.length) : file));
}

function wrap(mechanism: Mechanism, launch: Launch, cwd: string, rules: Rule[]): Launch {
  const { shell, ...options } = launch.options;
  const command =
    typeof shell === 'string' ? [shell, '-c', launch.program] : [launch.program, ...launch.args];
  // Whoever can reach ssh-agent needs no key.
  const env = { ...options.env, SSH_AUTH_SOCK: undefined };
  const mentions = [...command, ...Object.values(env)].filter((text) => text !== undefined);
  const [program, ...words] = mechanism({ rules, cwd: realPath(cwd), mentions });
  return { program, args: [...words, ...command], options: { ...options, env } };
}
