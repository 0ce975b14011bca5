import edu.stanford.nlp.trees.*;
import edu.stanford.nlp.trees.tregex.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/**
 * Prints how many nodes each pattern in a file matches, in the trees of standard input.
 * The label of each head child ends in "^".
 */
public class Count {
    public static void main(String[] args) throws IOException {
        Set<Tree> heads = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Tree> bank = new ArrayList<>();
        TreeReader reader = new PennTreeReader(
            new InputStreamReader(System.in, StandardCharsets.UTF_8), new LabeledScoredTreeFactory());
        for (Tree tree; (tree = reader.readTree()) != null; ) {
            bank.add(tree);
            for (Tree node : tree) {
                if (node.isLeaf()) {
                    heads.add(node);
                    node.setValue(node.value().replace("(", "-LRB-").replace(")", "-RRB-")); // as the file has it
                } else if (node.value().endsWith("^")) {
                    heads.add(node);
                    node.setValue(node.value().substring(0, node.value().length() - 1));
                }
            }
        }
        HeadFinder marked = new HeadFinder() {
            public Tree determineHead(Tree node) {
                return Arrays.stream(node.children()).filter(heads::contains).findFirst().orElse(null);
            }

            public Tree determineHead(Tree node, Tree parent) {
                return determineHead(node);
            }
        };
        for (String text : Files.readAllLines(Path.of(args[0]))) {
            TregexPattern pattern = new TregexPatternCompiler(marked).compile(text);
            Set<Tree> found = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Tree tree : bank) {
                for (TregexMatcher matcher = pattern.matcher(tree); matcher.findNextMatchingNode(); ) {
                    found.add(matcher.getMatch());
                }
            }
            System.out.println(found.size() + " " + text);
        }
    }
}
