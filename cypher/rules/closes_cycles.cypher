// @closes_cycles(link)
// A loop is harmless if it is only for type checking, or lies within one package or crate.
(NOT coalesce(link.type_only, false) AND coalesce(link.kind, '') <> 'same_package')
