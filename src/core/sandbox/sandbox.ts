import os from 'node:os';
import type { Config } from '../config/config';
import { findRepository, realPath } from '../git/project';
import { type Confine, confining, type Needs } from '../process/confinement';
import type { Launch } from '../process/launch';
import { type Mechanism, requireMechanism } from './mechanism';
import { machineRules, openWrites, prepareCaches, rulesFor } from './policy';
import { contains, inOrder, type Rule, ruleFor } from './rules';
import { entryFor, refusedWrites, stoppedWriteText } from './stopped-write';
import { findKept, treeRules } from './tree-rules';

/** An `rm -rf ~` is stopped a thousand times. */
const WRITES_NAMED = 3;

export interface SandboxRequest {
  root: string;
  sandbox: Config['sandbox'];
  /** Is told of each write that was stopped, once. */
  warn?: (text: string) => void;
}

/** Runs `work` with every process that it starts confined, if the sandbox is on. Throws where it cannot be had. */
export async function withSandbox<T>(request: SandboxRequest, work: () => Promise<T>): Promise<T> {
  if (!request.sandbox) return work();
  const sandbox = new Sandbox(await requireMechanism(), request);
  return confining(sandbox.confine, work);
}

class Sandbox {
  private readonly writes: string[];
  private readonly kept = new Map<string, ReturnType<typeof findKept>>();
  private readonly named = new Set<string>();

  constructor(
    private readonly mechanism: Mechanism,
    private readonly request: SandboxRequest,
  ) {
    const { sandbox, root } = request;
    prepareCaches();
    this.writes = openWrites(typeof sandbox === 'object' ? (sandbox.write ?? []) : [], root);
  }

  readonly confine: Confine = async (launch, cwd, needs = {}) => {
    const rules = inOrder([
      ...machineRules(needs.agent),
      ...(await this.projectRules(cwd, needs)),
      ...rulesFor('write', [...this.writesFrom(cwd), ...(needs.writes ?? [])]),
    ]);
    return { launch: this.wrap(launch, cwd, rules), readLine: this.lineReader(cwd, rules) };
  };

  /** An entry inside the project, such as `.env`, means that file in a job's own working tree. */
  private writesFrom(cwd: string): string[] {
    const [home, own] = [this.request.root, cwd].map((folder) => findRepository(folder)?.top);
    if (home === undefined || own === undefined) return this.writes;
    return this.writes.map((file) => (contains(home, file) ? own + file.slice(home.length) : file));
  }

  /** Each process may change the working tree that it starts in, and no other. */
  private async projectRules(cwd: string, { onlyReads }: Needs): Promise<Rule[]> {
    const repository = findRepository(cwd);
    if (onlyReads) return rulesFor('read', [repository?.top ?? cwd], true);
    if (!repository) return rulesFor('write', [this.request.root]);
    // Asked once, so that a `.env` which the agent makes stays its own.
    const kept = this.kept.get(repository.top) ?? findKept(repository);
    this.kept.set(repository.top, kept);
    return treeRules(repository, await kept);
  }

  private wrap(
    { program, args, options: { shell, ...options } }: Launch,
    cwd: string,
    rules: Rule[],
  ): Launch {
    const command = typeof shell === 'string' ? [shell, '-c', program] : [program, ...args];
    // Whoever can reach ssh-agent needs no key.
    const env = { ...options.env, SSH_AUTH_SOCK: undefined };
    const mentions = [...command, ...Object.values(env)].filter((text) => text !== undefined);
    const [wrapper, ...words] = this.mechanism({ rules, cwd: realPath(cwd), mentions });
    return { program: wrapper, args: [...words, ...command], options: { ...options, env } };
  }

  private lineReader(cwd: string, rules: Rule[]): (line: string) => void {
    let left = WRITES_NAMED;
    return (line) => {
      for (const write of left > 0 ? refusedWrites(line, cwd) : []) {
        const file = realPath(write.file);
        // Where it may write, something else refused.
        if (left === 0 || ruleFor(rules, file)?.access === 'write') continue;
        const entry = entryFor({ ...write, file }, rules, {
          home: realPath(os.homedir()),
          root: this.request.root,
        });
        left--;
        if (!this.named.has(entry ?? file)) this.request.warn?.(stoppedWriteText(file, entry));
        this.named.add(entry ?? file);
      }
    };
  }
}
