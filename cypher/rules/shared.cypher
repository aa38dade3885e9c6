// @shared(file)
// Everybody appends to the file, as to a change log: `shared` under [branches] lists it.
EXISTS { (settings:Project {name: $project}) WHERE file.path =~ settings.shared_pattern }
