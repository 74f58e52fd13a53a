import type { Story } from '../plan';
import { giveIds } from '../story/links';
import { readStory } from '../story/read';
import { type Outline, outermostOf } from '../syntax/outline';
import { checklistEntries } from './checklist';
import type { Entry } from './format';
import { companionsOf, type ToolReading } from './recognise';

// What the stories of all other tools have in common.

/** A story that is no more than a look at whether the work so far holds. */
const CHECKPOINT =
  /^[^a-zぁ-龠]*(?:(?:final|last|phase [\d.]+|最終)\s*)*(?:checkpoint|チェックポイント)[\s\d.*]*(?:$|[-–—:：(（])/i;
const LOOKS = [
  /^[^a-zぁ-龠]*(?:verify|ensure|confirm|check|run)\b.*\b(?:tests? (?:still )?pass|test suite|all (?:\w+ )?tests|acceptance criteria)/i,
  /^[^a-zぁ-龠]*(?:re-?)?run\b.*\b(?:tests?|vitest|pytest|lint(?:er)?|build|type.?check|tsc|vet)\b/i,
  /(?:テスト|ビルド|lint)(?:[のを]?実行(?:する|[しと].{0,30}確認)?|が.{0,10}(?:通る|パス|成功).{0,10}確認)(?:する)?$/i,
];
/** Work, or a look that only a person can take. To fix "any failures" is none while the checks are green. */
const MORE_THAN_A_LOOK =
  /\b(?:add|write|fix(?! any)|update|create|manual(?:ly)?)\b|作成|追加|実装|修正|更新|手動/i;
const FAILING_TESTS = /^[^a-zぁ-龠]*(?:write|add|create)\b.*\b(?:failing (?:\w+ )?|exploration )tests?\b/i;

const isCheckpoint = (title: string): boolean =>
  CHECKPOINT.test(title) || (LOOKS.some((look) => look.test(title)) && !MORE_THAN_A_LOOK.test(title));

/** The stories with their background, their kind and the names that their boxes once had. */
export function toolEntries(file: string, reading: ToolReading, outline: Outline): Entry[] {
  const [plan, files] = [reading.description ?? '', companionsOf(file, reading.format)];
  const formerOf = formerNames(outline);
  return reading.entries.map((entry) => {
    const { title = '', section = '', kind = FAILING_TESTS.test(title) ? 'tests' : undefined } = entry;
    return {
      ...entry,
      kind: isCheckpoint(title) ? 'checkpoint' : kind,
      alone: reading.parallel ? undefined : true,
      background: { section, plan, files },
      former: formerOf(entry),
    };
  });
}

/** Tells what a story's boxes are called when the file is read as a plain checklist, as it once was. */
function formerNames(outline: Outline): (entry: Entry) => Story['former'] {
  const tops = outline.boxes.filter(({ parent }) => !parent);
  const entryOf = checklistEntries(outline, tops);
  const stories = new Map(tops.map((box) => [box, readStory(entryOf(box), 0).story]));
  giveIds([...stories.values()]);
  return ({ boxes = [] }) =>
    [...new Set(boxes.map(outermostOf))]
      .flatMap((box) => stories.get(box) ?? [])
      .map(({ id, title }) => ({ id, title }));
}
