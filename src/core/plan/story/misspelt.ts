import { t } from '@vscode/l10n';
import { distance } from 'fastest-levenshtein';
import { oneLine } from '../../text/plain';
import { fold } from '../../text/tree';
import type { Written } from './read';

/** Other keys are ignored, but without these a story would close unchecked, too early, or not at all. */
const VITAL = ['verify', 'dependsOn', 'mayChange'] as const;

/** A warning for each key that is a slip for a vital one. */
export function misspeltKeys(written: readonly Written[]): string[] {
  return VITAL.flatMap((part) => {
    const keys = new Set<string>();
    for (const { node, parts } of written) if (!parts[part]) for (const { key } of node.fields) keys.add(key);
    return [...keys]
      .filter((key) => distance(fold(key), fold(part)) <= 2)
      .map((key) => t`The plan's key "${oneLine(key)}" is ignored. Did you mean "${part}"?`);
  });
}
