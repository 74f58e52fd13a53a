const result = (run, more) => ({
  verifier: { run },
  diagnostics: [],
  tests: [],
  tail: '',
  log: '',
  ms: 0,
  ...more,
});

/** A test run, from names: `a` passes, `!a` fails and `-a` is skipped. */
export function tested(names, run = 'test') {
  const statuses = { '!': 'failed', '-': 'skipped' };
  const tests = (names.match(/\S+/g) ?? []).map((name) => ({
    name: name.replace(/^[!-]/, ''),
    status: statuses[name[0]] ?? 'passed',
  }));
  const count = (wanted) => tests.filter(({ status }) => status === wanted).length;
  const counts = { passed: count('passed'), failed: count('failed'), skipped: count('skipped') };
  return result(run, { state: counts.failed > 0 ? 'red' : 'green', tests, counts });
}

/** The same, from a tool that names only the tests that fail. */
export function counted(names) {
  const all = tested(names);
  return { ...all, tests: all.tests.filter(({ status }) => status === 'failed') };
}

/** A build, from `file:code` for each diagnostic. */
export function built(found, severity = 'error', stage = 'build') {
  const diagnostics = (found.match(/\S+/g) ?? []).map((one, line) => {
    const [file, code] = one.split(':');
    return { file, code, line, severity, stage, message: 'Wrong' };
  });
  return result('build', { state: severity === 'error' && found ? 'red' : 'green', diagnostics });
}

/** A run whose output says nothing. */
export const silent = (state, run = 'test') => result(run, { state });

/** A test run whose tests are all in `file`. */
export const inFile = (file, run) => ({ ...run, tests: run.tests.map((test) => ({ ...test, file })) });
