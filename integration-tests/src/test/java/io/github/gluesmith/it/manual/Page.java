package io.github.gluesmith.it.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.IdGenerator;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** One Markdown file of the project, named by its path in the checkout. */
public record Page(String name, String text) {

    static final Path CHECKOUT = Path.of("..");

    private static final Pattern HTML_LINK = Pattern.compile("(?:src|href)=\"([^\"]+)\"");
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .build();

    /** The pages at the top of the checkout, and all in the folders that hold any. */
    public static List<Page> all() {
        try {
            List<Path> files = new ArrayList<>(below("", 1));
            for (String folder : List.of("docs", "examples", "localstack")) {
                files.addAll(below(folder, 2));
            }
            return files.stream().map(Page::read).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Page named(String name) {
        return read(CHECKOUT.resolve(name));
    }

    static Page read(Path file) {
        try {
            String name = CHECKOUT.relativize(file).toString().replace('\\', '/');
            return new Page(name, Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each fenced block, but of a shell block each command. */
    public List<Snippet> snippets() {
        return nodes(FencedCodeBlock.class)
                .map(block -> new Snippet(
                        name,
                        block.getSourceSpans().getFirst().getLineIndex() + 1,
                        block.getInfo(),
                        block.getLiteral()))
                .flatMap(block -> block.language().equals("sh") ? block.commands() : Stream.of(block))
                .toList();
    }

    /** Where its links and images lead. */
    List<String> links() {
        return Stream.of(
                        nodes(Link.class).map(Link::getDestination),
                        nodes(Image.class).map(Image::getDestination),
                        nodes(HtmlBlock.class)
                                .flatMap(html ->
                                        HTML_LINK.matcher(html.getLiteral()).results())
                                .map(link -> link.group(1)))
                .flatMap(links -> links)
                .toList();
    }

    /** The names that GitHub gives its headings. */
    List<String> anchors() {
        IdGenerator ids = IdGenerator.builder().build();
        TextContentRenderer plain = TextContentRenderer.builder().build();
        return nodes(Heading.class)
                .map(heading -> ids.generateId(plain.render(heading).strip()))
                .toList();
    }

    private <T extends Node> Stream<T> nodes(Class<T> type) {
        return descendants(PARSER.parse(text)).filter(type::isInstance).map(type::cast);
    }

    private static Stream<Node> descendants(Node parent) {
        return Stream.iterate(parent.getFirstChild(), child -> child != null, Node::getNext)
                .flatMap(child -> Stream.concat(Stream.of(child), descendants(child)));
    }

    private static List<Path> below(String folder, int depth) throws IOException {
        try (Stream<Path> files = Files.walk(CHECKOUT.resolve(folder), depth)) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
