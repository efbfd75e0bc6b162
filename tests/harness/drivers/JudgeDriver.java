import java.nio.file.Files;
import java.nio.file.Paths;

/** Calls the answer with the N in its arguments, and writes down what comes back. */
final class JudgeDriver {
    private JudgeDriver() {}

    public static void main(String[] args) throws Throwable {
        long result = FUNCTION(Integer.parseInt(args[0]));
        Files.write(Paths.get("returned"), Long.toString(result).getBytes("UTF-8"));
    }
}
