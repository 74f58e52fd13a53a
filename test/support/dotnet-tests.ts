import path from 'node:path';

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
