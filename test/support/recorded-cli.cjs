// Stands in for an agent CLI. A recording has one item a line: `out TEXT`, `err TEXT`, `report JSON` (the usage
// file), `write JSON` (files of the project), `exit CODE`. One without `exit` lingers until it is ended.
//
//     record FILE PROGRAM ARGS…    runs the real CLI and writes down what it does
//     replay FOLDER ARGS…          plays the folder's next recording, and notes the call there
const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const readline = require('node:readline');

const [mode, place, ...args] = process.argv.slice(2);
const reportFile = args.find((arg) => arg.startsWith('--usage-output-file='))?.replace(/^[^=]*=/, '');

function record() {
  const note = (item) => fs.appendFileSync(place, `${item}\n`);
  const child = spawn(args[0], args.slice(1), { stdio: ['inherit', 'pipe', 'pipe'] });
  for (const [kind, stream] of [
    ['out', 'stdout'],
    ['err', 'stderr'],
  ]) {
    child[stream].pipe(process[stream]);
    readline.createInterface(child[stream]).on('line', (line) => note(`${kind} ${line}`));
  }
  child.on('close', (code) => {
    if (reportFile && fs.existsSync(reportFile))
      note(`report ${JSON.stringify(JSON.parse(fs.readFileSync(reportFile, 'utf8')))}`);
    note(`exit ${code ?? 1}`);
    process.exitCode = code ?? 1;
  });
}

function replay() {
  const calls = path.join(place, 'calls.jsonl');
  fs.appendFileSync(
    calls,
    `${JSON.stringify({ args, prompt: fs.readFileSync(0, 'utf8'), env: process.env, pid: process.pid })}\n`,
  );
  const recordings = JSON.parse(fs.readFileSync(path.join(place, 'recordings.json'), 'utf8'));
  const count = fs.readFileSync(calls, 'utf8').split('\n').length - 1;
  const recording = recordings[Math.min(count, recordings.length) - 1].replaceAll(
    '/project/',
    `${process.cwd().replaceAll('\\', '/')}/`,
  );
  const lingering = setInterval(() => fs.existsSync(place) || process.exit(1), 200);
  const play = {
    out: (text) => process.stdout.write(`${text}\n`),
    err: (text) => process.stderr.write(`${text}\n`),
    report: (json) => fs.writeFileSync(reportFile, json),
    write: (json) => Object.entries(JSON.parse(json)).forEach((entry) => fs.writeFileSync(...entry)),
    exit(code) {
      clearInterval(lingering);
      process.exitCode = Number(code);
    },
  };
  for (const [, kind, text] of recording.matchAll(/^(\w+) ?(.*)$/gm)) play[kind](text);
}

({ record, replay })[mode]();
