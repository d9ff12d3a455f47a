mod damage;
mod data_files;
mod harness;
mod heroes;
mod saving;
