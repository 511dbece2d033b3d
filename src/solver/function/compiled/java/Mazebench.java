// Puts glue behind the protocol. The requests that it takes besides are listed in ../../mod.rs.
package mazebench;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public final class Mazebench {
    public static final class Grid {
        public int rows, columns, wall = 1, floor = 0;
        private String[] lines;

        /** Beyond the grid, all is wall. */
        public boolean isWall(int row, int column) {
            return row >= rows || column >= columns || lines[row].charAt(column) == '#';
        }

        public int at(int row, int column) {
            return isWall(row, column) ? wall : floor;
        }
    }

    /** A path, unless a method below has made it. */
    public static final class Answer {
        private final StringBuilder line = new StringBuilder("path");
        private final List<int[]> painted = new ArrayList<>();
        private String words = "an empty path";

        public void add(double a, double b) {
            line.append(' ').append((long) a).append(' ').append((long) b);
            words = "a path that stops short";
        }

        public void paint(int row, int column) {
            painted.add(new int[] {row, column});
        }

        /** The painted cells as a path: from the start, always to the nearest that is left, and then to the goal. */
        public Answer joining(int[] start, int[] goal) {
            painted.removeIf(cell -> Arrays.equals(cell, start) || Arrays.equals(cell, goal));
            if (painted.isEmpty()) return none();
            add(start[0], start[1]);
            for (int[] next = start; !painted.isEmpty(); painted.remove(next)) {
                int[] last = next;
                next = Collections.min(painted, Comparator.comparingInt(cell -> Math.abs(cell[0] - last[0]) + Math.abs(cell[1] - last[1])));
                add(next[0], next[1]);
            }
            add(goal[0], goal[1]);
            return this;
        }

        /** Parents that form a circle give a path without an end. */
        public boolean isEndless() {
            return line.length() > 1 << 24;
        }
    }

    public static Answer none() {
        return answer("none", "`null`");
    }

    public static Answer length(double value) {
        return answer("mazebench: length " + value, value < 0 ? "a negative length" : "a length that no path has");
    }

    public static Answer skipped(String reason) {
        return answer("mazebench: skipped " + reason, "");
    }

    /** The cells such as `(3, 4)` or `[3,4]` that were printed. If there are none, the last number is a length. */
    public static Answer printed() {
        Answer path = new Answer(), number = answer("none", "no cells");
        boolean hasCells = false;
        for (Matcher found = CELL_OR_NUMBER.matcher(heard.toString()); found.find(); ) {
            hasCells |= found.group(1) != null;
            if (found.group(1) == null) number = length(Double.parseDouble(found.group()));
            else path.add(Double.parseDouble(found.group(1)), Double.parseDouble(found.group(2)));
        }
        return hasCells ? path : number;
    }

    public static boolean areNeighbours(int[] a, int[] b) {
        return Math.abs(a[0] - b[0]) <= 1 && Math.abs(a[1] - b[1]) <= 1;
    }

    /** What comes before this is not timed. */
    public static void startClock() {
        began = System.nanoTime();
    }

    /** Keeps what is printed from now on, for `printed`. */
    public static void listen() {
        heard.reset();
        System.setOut(new PrintStream(heard));
    }

    private static final Pattern CELL_OR_NUMBER =
            Pattern.compile("[(\\[{] *(-?\\d+) *, *(-?\\d+) *[)\\]}]|-?\\d+(?:\\.\\d+)?");
    private static final long STACK_BYTES = 32 << 20;
    private static final ByteArrayOutputStream heard = new ByteArrayOutputStream();
    private static long began;

    /** The argument is the name of the glue's class. */
    public static void main(String[] arguments) {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        PrintStream replies = System.out;
        // The search gets no input, and what it prints goes nowhere.
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(new OutputStream() {
            public void write(int letter) {}

            public void write(byte[] letters, int from, int count) {}
        }));
        new Thread(null, () -> {
            try {
                serve(requests, replies, Class.forName(arguments[0]));
            } catch (IOException | ReflectiveOperationException error) {
                error.printStackTrace();
            }
            Runtime.getRuntime().halt(0);
        }, "search", STACK_BYTES).start();
    }

    private static void serve(BufferedReader requests, PrintStream replies, Class<?> glue)
            throws IOException, ReflectiveOperationException {
        Method findPath = glue.getDeclaredMethod("findPath", Grid.class, int[].class, int[].class);
        findPath.setAccessible(true);
        Grid grid = new Grid();
        Answer last = none();
        boolean isInspection = false;
        replies.println("mazebench: ready");
        for (String line; (line = requests.readLine()) != null; replies.flush()) {
            String[] words = line.split(" ", 6);
            switch (words[0]) {
                case "marks":
                    grid.wall = Integer.parseInt(words[1]);
                    grid.floor = Integer.parseInt(words[2]);
                    break;
                case "inspect":
                    isInspection = true;
                    break;
                case "findings":
                    replies.println("mazebench: note null");
                    break;
                case "describe":
                    replies.println("mazebench: note " + last.words);
                    break;
                case "map":
                    grid.columns = Integer.parseInt(words[1]);
                    grid.rows = Integer.parseInt(words[2]);
                    grid.lines = new String[grid.rows];
                    for (int row = 0; row < grid.rows; row++) grid.lines[row] = requests.readLine();
                    break;
                case "query":
                    startClock();
                    last = isInspection ? none() : search(findPath, grid, cell(words, 1), cell(words, 3));
                    long nanos = System.nanoTime() - began;
                    replies.print("nanos " + nanos + "\n" + last.line + "\n");
                    isInspection = false;
                    break;
                default:
            }
        }
    }

    private static Answer search(Method findPath, Grid grid, int[] start, int[] goal) throws IllegalAccessException {
        try {
            Answer answer = (Answer) findPath.invoke(null, grid, start, goal);
            return answer == null ? none() : answer;
        } catch (InvocationTargetException thrown) {
            Throwable error = thrown.getCause();
            if (error instanceof OutOfMemoryError) {
                return answer("mazebench: timeout it used up 1 GB of memory without an answer; it may be in an endless loop", "");
            }
            if (isDeliberate(error)) return answer("none", "an exception");
            return answer("mazebench: crashed " + (error + place(error)).replaceAll("\\s+", " "), "");
        }
    }

    /** Whether it comes from a `throw` of the user's, which is a way to say that there is no path. */
    private static boolean isDeliberate(Throwable error) {
        boolean isOfTheMachine = error instanceof Error || error instanceof NullPointerException
                || error instanceof IndexOutOfBoundsException || error instanceof ArithmeticException
                || error instanceof ClassCastException || error instanceof NegativeArraySizeException
                || error instanceof ArrayStoreException;
        return !isOfTheMachine && error.getStackTrace().length > 0 && isOwn(error.getStackTrace()[0]);
    }

    private static String place(Throwable error) {
        for (StackTraceElement step : error.getStackTrace()) {
            if (isOwn(step)) return ", at " + step.getFileName() + ":" + step.getLineNumber();
        }
        return "";
    }

    private static boolean isOwn(StackTraceElement step) {
        return !step.getClassName().matches("(java|javax|jdk|sun|mazebench)\\..*");
    }

    private static int[] cell(String[] words, int place) {
        return new int[] {Integer.parseInt(words[place]), Integer.parseInt(words[place + 1])};
    }

    private static Answer answer(String line, String words) {
        Answer answer = new Answer();
        answer.line.replace(0, answer.line.length(), line);
        answer.words = words;
        return answer;
    }
}
