#pragma once

#define PADDOCK_VERSION "0.1.0"
