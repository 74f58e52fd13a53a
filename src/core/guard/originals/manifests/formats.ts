import { restoreGradle, restoreGradleSettings, restoreVite } from './blocks';
import { restorePackage, restoreTsconfig } from './json';
import { restoreMakefile } from './makefile';
import { restoreCargo, restorePython } from './sections';
import { restoreSolution } from './solution';
import { restoreMaven, restoreMsbuild, restoreXmlSolution } from './xml';

/** A kind of file that holds both what the product needs and what decides its checks. */
interface ManifestFormat {
  name: RegExp;
  /**
   * `after`, with the keys that decide checks as they were in `before`. `called` names the file's scripts
   * that a verifier reaches. It throws for a text that is nested too deep.
   */
  restore: (before: string, after: string, called: ReadonlySet<string>) => string;
  /** A new file of this kind was not needed before, so it is taken away whole if it bears on the checks. */
  optional?: boolean;
}

const FORMATS: ManifestFormat[] = [
  { name: /^(package|composer|deno)\.jsonc?$/, restore: restorePackage },
  { name: /^[tj]sconfig.*\.json$/, restore: restoreTsconfig, optional: true },
  { name: /^vite\.config\.\w+$/, restore: restoreVite },
  { name: /^Directory\.Packages\.props$|\.(cs|fs|vb)proj$/i, restore: restoreMsbuild },
  { name: /\.(props|targets)$/i, restore: restoreMsbuild, optional: true },
  { name: /\.sln$/i, restore: restoreSolution },
  { name: /\.slnx$/i, restore: restoreXmlSolution },
  { name: /^pom\.xml$/, restore: restoreMaven },
  { name: /^build\.gradle(\.kts)?$/, restore: restoreGradle },
  { name: /^settings\.gradle(\.kts)?$/, restore: restoreGradleSettings },
  { name: /^(pyproject\.toml|setup\.cfg)$/, restore: restorePython },
  { name: /^Cargo\.toml$/, restore: restoreCargo },
  { name: /^(GNUm|M|m)akefile$|\.mk$/, restore: restoreMakefile, optional: true },
];

export function manifestFormat(path: string): ManifestFormat | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return FORMATS.find((format) => format.name.test(name));
}
