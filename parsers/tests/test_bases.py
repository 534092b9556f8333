from ds_parsers.bases import set_bases_apart, with_bases
from ds_parsers.model import Component, Library, Param, Signature


def test_shared_params_are_kept_once_and_come_back_whole():
    params = (
        Param("own", ""),
        Param("id", "", required=True, inherited_from="Box"),
        Param("m", "", inherited_from="Box"),
    )
    components = tuple(Component(name, "react", "", "kit", "a.tsx", 1, (Signature(params),)) for name in "AB")
    library = set_bases_apart(Library(components=components))
    [base] = library.bases
    assert (base.params, library.components[0].signatures[0].params) == (params[2:], params[:2])
    assert tuple(with_bases(component, {base.key: base}) for component in library.components) == components
