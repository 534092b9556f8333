from ds_eval.metalava import read_metalava

COMPOSABLE = "method @androidx.compose.runtime.Composable public"


def api(*members, holder="TagKt"):
    return "\n".join(["package acme {", f"  public final class {holder} {{", *members, "  }", "}"])


def test_overloads_pool_their_parameter_names():
    text = api(
        f"{COMPOSABLE} static void Tag(String text, optional java.util.Map<K,java.util.List<? extends V>>? extras);",
        f"{COMPOSABLE} static <T> void Tag(@IntRange(from=0, to=9) int count, T... items);",
    )
    assert read_metalava(text) == {"Tag": {"text", "extras", "count", "items"}}


def test_a_receiver_is_not_a_parameter():
    assert read_metalava(api(f"{COMPOSABLE} static void Cell(acme.RowScope, boolean on);")) == {"Cell": {"on"}}


def test_a_member_of_an_object_has_the_objects_name():
    members = f"{COMPOSABLE} void Indicator();", "field public static final acme.TabDefaults INSTANCE;"
    assert read_metalava(api(*members, holder="TabDefaults")) == {"TabDefaults.Indicator": set()}


def test_results_plain_functions_and_bytecode_signatures_are_left_out():
    text = api(
        f"{COMPOSABLE} static acme.State rememberState();",
        "method public static void plain(int a);",
        "method @BytecodeOnly @androidx.compose.runtime.Composable public static void Tag(Composer?, int);",
    )
    assert read_metalava(text) == {}
