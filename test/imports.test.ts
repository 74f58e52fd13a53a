import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const SOURCE = path.join(__dirname, '..', 'src');

/** Each file of the source with the files that it imports, for their types too. */
function readImports() {
  const files = fs.readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith('.ts'));
  const importsOf = (file) =>
    ts
      .preProcessFile(fs.readFileSync(path.join(SOURCE, file), 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => `${path.join(path.dirname(file), fileName)}.ts`)
      .filter((other) => files.includes(other));
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function findCircles(imports) {
  const [circles, seen] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' > '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of imports.get(file)) visit(next, [...trail, file]);
  };
  for (const file of imports.keys()) visit(file, []);
  return circles;
}

describe('the imports of the source', () => {
  it('form no circle', () => assert.deepEqual(findCircles(readImports()), []));

  it('would be seen to form one', () => {
    const imports = readImports();
    const [error, api] = ['error.ts', 'api.ts'].map((file) => path.join('core', file));
    imports.get(error).push(api);
    assert.notDeepEqual(findCircles(imports), []);
  });
});
