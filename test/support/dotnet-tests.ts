import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterThisTest } from './hooks';

const ADAPTER = path.join(__dirname, 'dotnet-adapter.cs');

/**
 * The files of a C# project that `dotnet test` can run with nothing but the SDK. Every public static method of a class
 * whose name ends in `Tests` is a test, and `Assert.Equal` is there for it.
 */
export const dotnetTestProject = (name = 'Calc') => ({
  '.gitignore': 'bin/\nobj/\n',
  'nuget.config': '<configuration><packageSources><clear /></packageSources></configuration>\n',
  // The test platform looks for adapters in the assemblies whose names end like this one's.
  [`${name}.csproj`]: `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net10.0</TargetFramework>
    <AssemblyName>${name}.TestAdapter</AssemblyName>
    <IsTestProject>true</IsTestProject>
    <GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles>
    <GenerateDependencyFile>false</GenerateDependencyFile>
    <SatelliteResourceLanguages>en</SatelliteResourceLanguages>
    <EnableNETAnalyzers>false</EnableNETAnalyzers>
  </PropertyGroup>
  <ItemGroup>
    <Compile Include="${ADAPTER}" />
    <Reference Include="$(MSBuildExtensionsPath)Microsoft.VisualStudio.TestPlatform.ObjectModel.dll" />
    <Reference Include="$(MSBuildExtensionsPath)testhost.dll" />
  </ItemGroup>
</Project>
`,
});

/**
 * Half of a small build goes into starting the compiler, and the loop lets no check leave one running.
 * So the test keeps one, for all builds in the sandbox, whatever the loop's environment says.
 */
export function keepCompilerRunning({ dir, env }) {
  const sdks = path.join(env.DOTNET_ROOT, 'sdk');
  const server = path.join(sdks, fs.readdirSync(sdks)[0], 'Roslyn', 'bincore', 'VBCSCompiler.dll');
  const pipe = path.basename(dir);
  const shared = `<UseSharedCompilation>true</UseSharedCompilation><SharedCompilationId>${pipe}</SharedCompilationId>`;
  env.CustomAfterMicrosoftCommonTargets = path.join(dir, 'compiler.targets');
  fs.writeFileSync(
    env.CustomAfterMicrosoftCommonTargets,
    `<Project><PropertyGroup>${shared}</PropertyGroup></Project>`,
  );
  const compiler = spawn('dotnet', [server, `-pipename:${pipe}`], { env, stdio: 'ignore' });
  afterThisTest(() => compiler.kill('SIGINT'));
}
