from codex.sources.code.symbols.outline import outline

DISK = "store/src/disk.rs"
WORKSPACE = {
    "Cargo.toml": '[workspace.dependencies]\nkeep = { path = "store", package = "shop-store" }\n',
    "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nkeep.workspace = true\n',
    "store/Cargo.toml": '[package]\nname = "shop-store"\n',
    "store/src/lib.rs": """\
        mod disk;
        #[path = "other/traits.rs"]
        pub mod saving;
        pub use self::{disk::*, saving::Save as Saver};
        #[macro_export]
        macro_rules! opened { () => { $crate::Disk::open() }; }
    """,
    "store/src/other/traits.rs": "pub trait Save { fn save(&self); fn twice(&self) {} }\n",
    DISK: """\
        use super::saving::Save;
        /// Keeps things.
        #[derive(Clone)]
        pub struct Disk { pub parts: Vec<Box<Disk>> }
        pub enum Place { On(Disk), Nowhere }
        impl Disk {
            pub fn open() -> std::io::Result<Self> { todo!() }
            pub fn len(&self) -> usize { 0 }
            pub fn visit<F: Fn(&Disk)>(&self, visitor: F) {}
        }
        impl Save for Disk { fn save(&self) {} }
    """,
}


def test_crates_traits_and_receivers(symbols):
    text = """\
        use keep::{Disk, Place::{self, On}, Saver};
        fn main() { let disk = Disk::open()?; disk.clone().save(); disk.twice(); }
        fn bound<S>(saver: S) where S: Saver { saver.save() }
        fn items(disk: &Disk) { disk.parts.iter().for_each(|part| part.save()) }
        fn matched(place: Option<Place>) { if let Some(On(disk)) = place { disk.save() } }
        fn closure(disk: Disk) { disk.visit(|each| each.save()) }
        fn library(disk: Disk, text: String) { disk.parts.len(); text.len(); }
    """
    found, main = symbols(WORKSPACE | {"app/src/main.rs": text}), "app/src/main.rs"
    save, traits = f"{DISK}::Disk.save", "store/src/other/traits.rs"
    assert found.targets(f"{main}::main") == [f"{DISK}::Disk.open", save, f"{traits}::Save.twice"]
    assert found.targets(f"{main}::bound") == [f"{traits}::Save.save"]
    assert found.targets(f"{main}::items") == found.targets(f"{main}::matched") == [save]
    assert found.targets(f"{main}::closure") == [save, f"{DISK}::Disk.visit"]
    assert found.targets(f"{main}::library") == []
    assert found.targets(save, "IMPLEMENTS") == [f"{traits}::Save.save"]
    assert found.node(f"{DISK}::Disk")["text"] == "Keeps things."


def test_uses_inside_macros(symbols):
    text = """\
        #[cfg(test)]
        mod tests {
            use super::*;
            fn checks(disk: Disk) {
                assert_eq!(
                    vec![disk][0].len(), 0);
                shop_store::opened!();
            }
        }
        use shop_store::Disk;
        feature! { pub fn gated() {} }
    """
    found = symbols(WORKSPACE | {"store/tests/all.rs": text})
    calls = found.links("store/tests/all.rs::checks", "CALLS")
    assert sorted(calls) == [f"{DISK}::Disk.len", "store/src/lib.rs::opened"]
    assert calls[f"{DISK}::Disk.len"]["evidence"] == ["store/tests/all.rs:6"]
    assert found.targets("store/src/lib.rs::opened") == [f"{DISK}::Disk.open"]
    assert found.node("store/tests/all.rs::gated")["line"] == 11


def test_the_files_of_a_crate_are_no_cycle(symbols):
    found = symbols(WORKSPACE | {"app/src/main.rs": "use keep::Disk;\n"})
    assert found.links("store/src/lib.rs", "DEPENDS_ON")[DISK]["kind"] == "same_package"
    assert "kind" not in found.links("app/src/main.rs", "DEPENDS_ON")[DISK]


def test_required_parameters_leave_out_the_receiver():
    text = "impl A { fn f(self: Box<Self>, #[a] b: u8, (c, d): P) {} fn broken( }"
    assert outline(text, "a.rs").definitions[0].required == ("b", "(c, d)")


def test_a_trait_for_a_library_type_and_namesakes_in_several_files(symbols):
    found = symbols(
        {
            "src/lib.rs": """\
                mod a; mod b;
                pub struct Error;
                fn shout(text: &str, other: String) { text.loud(); other.quiet(); Error::from(1); }
            """,
            "src/a.rs": """\
                impl Voice for str { fn loud(&self) {} fn quiet(&self) {} }
                impl From<u8> for crate::Error { fn from(_: u8) -> Self {} }
            """,
            "src/b.rs": "impl From<i8> for super::Error { fn from(_: i8) -> Self {} }",
        }
    )
    assert found.targets("src/lib.rs::shout") == ["src/a.rs::str.loud"]
    assert found.links("src/lib.rs::shout", "CALLS")["src/b.rs::Error.from"]["confidence"] < 0.5
