// @is_implicit(name)
// A member of this last name is called by using its type: a constructor, an operator or the like.
(name =~ '__\\w+__|<\\w+>|constructor|~.*|operator\\W.*|drop')
