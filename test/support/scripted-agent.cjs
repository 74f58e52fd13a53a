// A custom agent that plays the turns that `scriptAgent` (cli.ts) wrote down.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const script = process.argv[2];
const { RALPH_ROLE: role, RALPH_STORY_ID: story } = process.env;
const turns = JSON.parse(fs.readFileSync(path.join(script, 'turns.json'), 'utf8'));
const key = Array.isArray(turns) ? '*' : ({ work: story, tests: `tests ${story}` }[role] ?? role);
const own = (Array.isArray(turns) ? turns : (turns[key] ?? turns['*'])) ?? [{}];

// One byte a call, in a file for each key, so that parallel stories do not disturb each other.
const counter = path.join(script, `count-${Buffer.from(String(key)).toString('hex').slice(0, 200)}`);
fs.appendFileSync(counter, '.');
const turn = own[Math.min(fs.statSync(counter).size, own.length) - 1];
const prompt = fs.readFileSync(0, 'utf8');

for (const [file, content] of Object.entries(turn.write ?? {})) {
  if (content === null) {
    fs.rmSync(file, { recursive: true, force: true });
  } else {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === 'string' ? content : `${JSON.stringify(content, null, 2)}\n`);
  }
}

const hold = path.join(script, '..', `hanging-${process.pid}`);
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('RALPH_')));
const record = () =>
  fs.appendFileSync(
    path.join(script, '..', 'calls.jsonl'),
    `${JSON.stringify({ prompt, env, pid: process.pid, cwd: process.cwd() })}\n`,
  );

// A test that sees a hanging call knows that its work is done; any other call is on record before `sh` can end it.
if (!turn.hang) record();
if (turn.sh) spawnSync('sh', ['-c', turn.sh], { stdio: ['ignore', 2, 2] });
if (turn.hang) {
  fs.writeFileSync(hold, '');
  record();
  if (turn.say) console.log(turn.say);
  setInterval(() => fs.existsSync(hold) || process.exit(1), 200);
} else {
  console.log(turn.say ?? '<promise>COMPLETE</promise>');
  process.exitCode = turn.exit ?? 0;
}
