package io.github.gluesmith.rows.spark;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.trees.TreeNode;

/** Traversal of Catalyst's trees without Scala collections, which differ between Spark 3.5 and 4. */
public final class TreeNodes {
    private TreeNodes() {}

    /** The direct children of a plan node or an expression, in order. */
    public static <T extends TreeNode<T>> List<T> getChildren(TreeNode<T> node) {
        List<T> children = new ArrayList<>();
        node.mapChildren(child -> {
            children.add(child);
            return child;
        });
        return children;
    }
}
