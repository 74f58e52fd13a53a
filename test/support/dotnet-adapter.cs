// The least test framework that Microsoft's test platform can run. xUnit and its like would have to be downloaded.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Microsoft.VisualStudio.TestPlatform.ObjectModel;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

public static class Assert
{
    public static void Equal<T>(T expected, T actual)
    {
        if (!Equals(expected, actual))
            throw new Exception($"Assert.Equal() Failure: Values differ\nExpected: {expected}\nActual:   {actual}");
    }
}

[FileExtension(".dll"), DefaultExecutorUri(Address), ExtensionUri(Address)]
public class Adapter : ITestDiscoverer, ITestExecutor
{
    const string Address = "executor://least";

    static Dictionary<string, MethodInfo> Methods => typeof(Adapter).Assembly.GetTypes()
        .Where(type => type.Name.EndsWith("Tests"))
        .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
        .ToDictionary(method => $"{method.DeclaringType.FullName}.{method.Name}");

    static IEnumerable<TestCase> Find(IEnumerable<string> sources) =>
        Methods.Keys.Select(name => new TestCase(name, new Uri(Address), sources.First()));

    public void DiscoverTests(IEnumerable<string> sources, IDiscoveryContext _, IMessageLogger logger, ITestCaseDiscoverySink sink)
    {
        foreach (var test in Find(sources)) sink.SendTestCase(test);
    }

    public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle) =>
        RunTests(Find(sources), context, handle);

    public void RunTests(IEnumerable<TestCase> tests, IRunContext _, IFrameworkHandle handle)
    {
        foreach (var test in tests)
        {
            var result = new TestResult(test) { Outcome = TestOutcome.Passed };
            try
            {
                Methods[test.FullyQualifiedName].Invoke(null, null);
            }
            catch (TargetInvocationException error)
            {
                result.Outcome = TestOutcome.Failed;
                result.ErrorMessage = error.InnerException.Message;
                result.ErrorStackTrace = error.InnerException.StackTrace;
            }
            handle.RecordResult(result);
        }
    }

    public void Cancel() { }
}
