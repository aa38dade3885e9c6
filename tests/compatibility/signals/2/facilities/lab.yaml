facility: lab
