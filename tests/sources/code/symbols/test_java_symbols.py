def test_packages_overloads_generics_and_lambdas(symbols):
    found = symbols(
        {
            "a/Node.java": """\
                package a;
                public class Node {
                  public Node() {}
                  public static Node root() { return new Leaf(); }
                  public Node child(int at) { return null; }
                  public void visit(Visitor visitor) {}
                  public interface Visitor { void see(Leaf leaf); }
                }
            """,
            "a/Leaf.java": """\
                package a;
                public class Leaf extends Node {
                  public Leaf child() { return this; }
                  public Node child(long a, long b) { return null; }
                  @Override public void visit(Visitor visitor) {}
                }
            """,
            "b/List.java": "package b; class List { void get(int at) {} }",
            "b/Main.java": """\
                package b;
                import a.*;
                import java.util.List;
                import static a.Node.root;
                class Main {
                  void inherited(List<Leaf> leaves) { leaves.get(0).child(1); }
                  void lambda() { root().visit(leaf -> leaf.child()); }
                  void qualified() { new a.Leaf(); }
                }
            """,
        }
    )
    node, leaf = "a/Node.java::Node", "a/Leaf.java::Leaf"
    assert found.targets("b/Main.java::Main.inherited") == [f"{node}.child"]
    assert found.targets("b/Main.java::Main.lambda") == [
        f"{leaf}.child",
        f"{node}.root",
        f"{node}.visit",
    ]
    assert found.targets("b/Main.java::Main.qualified") == [leaf]
    assert found.targets(f"{leaf}.visit", "IMPLEMENTS") == [f"{node}.visit"]
    assert found.targets(f"{leaf}.child", "IMPLEMENTS") == []
    assert [found.node(f"{leaf}.child")[key] for key in ("line", "end_line")] == [3, 4]
    assert found.node(f"{node}.<init>")["line"] == 3
    assert found.links("a/Node.java", "DEPENDS_ON")["a/Leaf.java"]["kind"] == "same_package"
