// Calls the answer with the N in its arguments, and writes down what comes back.

using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

internal static class JudgeDriver
{
    private static void Main(string[] args)
    {
        // Reflection finds the class in any namespace, and the method whether static or not.
        string[] names = "FUNCTION".Split('.');
        Type type = typeof(JudgeDriver).Assembly.GetTypes().First(type => type.Name == names[0]);
        object[] arguments = { int.Parse(args[0], CultureInfo.InvariantCulture) };
        const BindingFlags Call = BindingFlags.InvokeMethod | BindingFlags.DoNotWrapExceptions
            | BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static;
        object result = type.InvokeMember(
            names[1], Call, null, Activator.CreateInstance(type), arguments, CultureInfo.InvariantCulture);
        File.WriteAllText("returned", result is string or char ? $"\"{result}\"" : $"{result ?? "null"}");
    }
}
