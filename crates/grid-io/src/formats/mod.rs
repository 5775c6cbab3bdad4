//! A reader for each format of map, and what the readers share.

pub(crate) mod drawn;
pub(crate) mod esri;
pub(crate) mod images;
pub(crate) mod ldtk;
pub(crate) mod movingai;
pub(crate) mod npy;
pub(crate) mod numbers;
pub(crate) mod prj;
pub(crate) mod raster;
pub(crate) mod reading;
pub(crate) mod ros;
pub(crate) mod tiled;
