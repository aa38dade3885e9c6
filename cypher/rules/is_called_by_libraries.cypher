// @is_called_by_libraries(name)
// Standard libraries call a method of this name on what they are given.
(name IN [
  'toString', 'equals', 'hashCode', 'compareTo', 'compare', 'iterator', 'hasNext', 'toJSON',
  'valueOf', 'then', 'String', 'Error', 'Unwrap', 'Read', 'Write', 'Close', 'Len', 'Less', 'Swap',
  'ServeHTTP', 'MarshalJSON', 'UnmarshalJSON', 'fmt', 'eq', 'cmp', 'partial_cmp', 'hash', 'clone',
  'default', 'deref', 'from', 'from_str', 'next', 'into_iter', 'read', 'write', 'flush', 'close',
  'run', 'call', 'begin', 'end'
])
