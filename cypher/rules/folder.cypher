// @folder(place)
// A facility's path that is a folder. One that is only declared has no type yet, and counts.
(coalesce(place.entry_type, 'directory') = 'directory')
