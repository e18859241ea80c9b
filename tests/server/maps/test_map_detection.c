// A file that is no map is named for what it is, and never blamed on another format.
#include "tests/server/maps/uploads.h"

#define SBPL                                                                                                 \
    "discretization(cells): 2 1\nobsthresh: 1\nstart(cells): 0 0\nend(cells): 1 0\nenvironment:\n0 1\n"
#define NAV_PATH "header:\n  frame_id: map\nposes:\n- pose:\n    position: {x: 1, y: 2, z: 0}\n"
#define MOVINGAI "type octile\nheight 1\nwidth 1\nmap\n."

static const struct {
    MapFile file;
    const char *error;
} others[] = {
    {FILE_OF("env.cfg", SBPL), "env.cfg: this is an SBPL environment"},
    {FILE_OF("env.yaml", "\xef\xbb\xbf\r\n" SBPL), "an SBPL environment"},
    {FILE_OF("a.npz", "PK\x03\x04\x14\0\0\0arr_0.npy"), "a NumPy .npz archive; write the grid with"},
    {FILE_OF("a.zip", "PK\x03\x04\x14\0\0\0map.pgm"), "a zip archive"},
    {FILE_OF("a.csv", "PK\x03\x04\x14\0\0\0[Content_Types].xml"), "save the sheet as CSV"},
    {FILE_OF("a.pkl", "\x80\x05\x95"), "a Python pickle"},
    {FILE_OF("a.pkl", "(lp0\n(lp1\nI0\naI1\naa."), "a Python pickle"},
    {FILE_OF("a.mat", "MATLAB 5.0 MAT-file, Platform: GLNXA64"), "a MATLAB .mat file"},
    {FILE_OF("a.png", "GIF89a\1\0\1\0"), "a GIF image; save it as PNG"},
    {FILE_OF("a.tif", "II*\0\x08\0\0\0"), "a TIFF image"},
    {FILE_OF("a.tif", "MM\0*\0\0\0\x08"), "a TIFF image"},
    {FILE_OF("a.jpg", "RIFF\0\0\0\0WEBPVP8"), "a WebP image"},
    {FILE_OF("a.pdf", "%PDF-1.4\n1 0 obj\n"), "a PDF document"},
    {FILE_OF("a.pcd", "# .PCD v0.7\nVERSION 0.7\n"), "a point cloud"},
    {FILE_OF("a.txt", "info:\n  map_load_time:\n    sec: 0\ndata:\n- 0\n"), "nav_msgs/OccupancyGrid"},
    {FILE_OF("a.yaml", NAV_PATH), "this is a path"},
    {FILE_OF("a.txt", NAV_PATH), "this is a path"},
};

START_TEST(another_kind_of_file_is_named) {
    check_refused(UPLOAD(others[_i].file), others[_i].error);
    ck_assert(!map_file_is_surely_map(others[_i].file));
}

START_TEST(only_maps_are_surely_maps) {
    ck_assert(map_file_is_surely_map((MapFile)FILE_OF("a.txt", MOVINGAI)));
    ck_assert(map_file_is_surely_map((MapFile)FILE_OF("a", "P2 1 1 1 0")));
    ck_assert(map_file_is_surely_map((MapFile)FILE_OF("a", "image: a.pgm\noccupied_thresh: 0.65")));
    ck_assert(!map_file_is_surely_map((MapFile)FILE_OF("a.csv", "0,0\n0,1\n1,1")));
    ck_assert(!map_file_is_surely_map((MapFile)FILE_OF("a.yaml", "- [0, 0]\n- [2, 1]")));
}

START_TEST(a_title_is_not_taken_for_a_signature) {
    check_cells(UPLOAD(FILE_OF("a.txt", "MATLAB wrote this\n0 1\n1 0")), ".#/#.");
    check_cells(UPLOAD(FILE_OF("a.txt", "Image: the hall\n0 1\n1 0")), ".#/#.");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, another_kind_of_file_is_named, 0, sizeof others / sizeof *others);
    tcase_add_test(tests, only_maps_are_surely_maps);
    tcase_add_test(tests, a_title_is_not_taken_for_a_signature);
}
