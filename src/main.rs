fn main(){outmarch::run()}
