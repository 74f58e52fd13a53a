import { TEST_FILE } from './failure';
import type { TestResult } from '../result';

/** The test never reached the code that it is about. */
const NOT_LOADED = [
  /Cannot find (?:module|package) |does not provide an export named|Failed to (?:load url|resolve import)/,
  /is not exported|Export named .* not found|No ".*" export is defined|Could not locate module/,
  /\b(?:ModuleNotFound|Import)Error\b|No module named |fixture '.*' not found/,
  /unexpected keyword argument|positional arguments? but \d+ (?:was|were) given|missing \d+ required \S+ argument/,
  /\b(?:ClassNotFound|NoClassDefFound|NoSuch(?:Method|Field)|TypeLoad|Missing(?:Method|Field|Member)|RuntimeBinder)(?:Exception|Error)\b/,
  /Could not load (?:file or assembly|type)|Couldn't compile the test|^error\[E\d+\]/m,
  /Call to undefined (?:function|method)|(?:Class|Interface) ".*" not found|\bLoadError\b/,
  // Node fails a test for its subtests, and subtests for their parent.
  /^\d+ subtests? failed$|did not finish before its parent/m,
];

/** In the test's own lines these mean a name that is not there. In the code under test they are a bug. */
const NOT_DEFINED = [
  / is not (?:a function|a constructor|defined|iterable|an object)\b|Cannot (?:read propert|destructure)/,
  /does not exist in the provided object|property .* does not exist|non-existent property|must be a method/i,
  /\b(?:Attribute|Name|NoMethod|FileNotFound)Error\b|\bENOENT\b/,
];

/** Whether a test got as far as the code under test, and failed by an assertion or an exception there. */
export function ranAndFailed({ status, unloaded, message }: TestResult): boolean {
  if (status !== 'failed' || unloaded || message === undefined) return false;
  if (NOT_LOADED.some((pattern) => pattern.test(message))) return false;
  const frames = [...message.matchAll(/^at (.+):\d+$/gm)];
  const isFromSource = frames.some(([, file = '']) => !TEST_FILE.test(file));
  return isFromSource || !NOT_DEFINED.some((pattern) => pattern.test(message));
}
