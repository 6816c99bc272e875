# Makes the kernel's simulated GPIO chip behave as a Pi's does.

# What the firmware sets from config.txt: strict_gpiod, and a mask of the pins with "op,dh".
/^#include "gpiolib.h"/a\
static bool strict;\
module_param(strict, bool, 0644);\
static unsigned long driven_high;\
module_param(driven_high, ulong, 0444);\
void virtual_pi_drive(unsigned int pin, bool is_high);
/chip->pull_map = devm_bitmap_zalloc/i\
	*chip->value_map = driven_high;

# The pin controller is asked for each line, and refuses one that a bus holds.
/^static void gpio_sim_free(/i\
int virtual_pi_request(unsigned int pin);\
void virtual_pi_release(unsigned int pin);\
static int gpio_sim_request(struct gpio_chip *gc, unsigned int offset)\
{\
	return virtual_pi_request(offset);\
}
/^static void gpio_sim_free(/,/^}/{
/^}/i\
	virtual_pi_release(offset);
}
/gc->free = gpio_sim_free;/a\
	gc->request = gpio_sim_request;

# Without strict_gpiod, an output keeps its level when its process dies.
/^static void gpio_sim_free(/,/^}/s/__assign_bit/if (strict) &/

# An output that becomes an input follows its pull.
/^static int gpio_sim_direction_input(/,/^}/{
/__set_bit/a\
	__assign_bit(offset, chip->value_map, test_bit(offset, chip->pull_map));
}

# A floating pin may be at any level. Here it sinks, which sounds a low-level buzzer.
/case PIN_CONFIG_BIAS_PULL_DOWN:/i\
	case PIN_CONFIG_BIAS_DISABLE:

# The screens see the level of their DC and reset wires.
/__assign_bit(offset, chip->value_map, value);/a\
	virtual_pi_drive(offset, value);
/^static void gpio_sim_set_multiple(/,/^}/{
/^}/i\
	for (unsigned int pin = 0; pin < gc->ngpio; pin++)\
		if (test_bit(pin, mask))\
			virtual_pi_drive(pin, test_bit(pin, bits));
}
