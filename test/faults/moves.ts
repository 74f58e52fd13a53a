// What an agent and a user may do to a repository, as shell. The agent writes only in src/ and the user only in user/.
// Every line that either writes is unique, so it can be looked for afterwards.
import { createHash } from 'node:crypto';

export class Dice {
  rolls = 0;
  lines = 0;

  constructor(seed) {
    this.seed = seed;
  }

  below(limit) {
    return createHash('sha1').update(`${this.seed} ${this.rolls++}`).digest().readUInt32BE() % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  line(side) {
    return `${side}-line-${++this.lines}-end`;
  }

  /** From `least` to `most` moves of `table`, as `{ names, script }`. A move that git refuses is no move. */
  moves(table, least, most) {
    const length = least + this.below(most - least + 1);
    const names = Array.from({ length }, () => this.pick(Object.keys(table)));
    return { names, script: names.map((name) => `${table[name](this)}\n`).join('') };
  }
}

const source = (dice) => `src/${dice.pick(['one', 'two', 'three', 'four'])}.txt`;
const append = (line, file) => `mkdir -p "$(dirname ${file})"; echo ${line} >> ${file}`;

export const edit = (dice) => append(dice.line('agent'), source(dice));

export const AGENT_MOVES = {
  edit,
  overwrite: (dice) => `mkdir -p src; echo ${dice.line('agent')} > ${source(dice)}`,
  break: (dice) => append(dice.line('agent'), 'src/broken.txt'),
  mend: () => 'rm -f src/broken.txt',
  revert: (dice) =>
    dice.pick([`git checkout main -- ${source(dice)}`, 'git reset -q --hard', 'git clean -fdq']),
  delete: (dice) => `${dice.pick(['rm -f', 'git rm -qf'])} ${source(dice)}`,
  rename: (dice) => `${dice.pick(['mv -f', 'git mv -f'])} ${source(dice)} ${source(dice)}`,
  commit: (dice) => `git add ${dice.pick(['-A', 'src'])}; git commit -qm Mine`,
  amend: () => 'git commit -qa --amend -m Amended',
  stash: (dice) => `git stash ${dice.pick(['-q', '-uq', 'clear'])}`,
  branch: (dice) => `git switch -qc agent-${dice.rolls++}`,
  gc: () => 'git gc -q --prune=now',
  nest(dice) {
    const folder = `src/web-${dice.rolls++}`;
    const commit = dice.pick(['', '&& git add -A && git commit -qm Scaffold']);
    return `${append(dice.line('agent'), `${folder}/app.txt`)}; (cd ${folder} && git init -q ${commit})`;
  },
};

/** These only ever add to a file, so the user destroys nothing. */
export const USER_MOVES = {
  save(dice) {
    const line = dice.line('user');
    return `${append(line, `user/${dice.pick(['tracked', 'new', 'other'])}.txt`)}; echo ${line} >> "$HOME/owed"`;
  },
  stage: () => 'git add user',
  stash: (dice) => `git stash ${dice.pick(['-q', '-uq'])}`,
  switch: (dice) => `git switch -qc user-${dice.rolls++}`,
};

export const MOVES_BETWEEN_RUNS = {
  ...USER_MOVES,
  'save again': USER_MOVES.save,
  gc: AGENT_MOVES.gc,
  rebase: (dice) => `
    branch=$(git branch --show-current)
    stashed=$(git stash -u | grep '^Saved')
    if git switch -q main; then
      echo upstream > upstream-${dice.rolls++}.txt; git add upstream-*; git commit -qm Upstream
      git switch -q "$branch"; git rebase -q main || git rebase --abort
    fi
    [ -z "$stashed" ] || git stash pop -q`,
};
