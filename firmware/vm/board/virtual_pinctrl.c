// SPDX-License-Identifier: MIT
/*
 * A Zero 2 W's pin controller, which keeps track of who holds each pin of the header.
 *
 * It is marked strict, as Raspberry Pi's own is. So it is the kernel itself that refuses a GPIO
 * request for a pin that a bus holds, and that names the holder in debugfs's pinmux-pins.
 *
 * A PC has no device tree to hand out the pins. Instead, ram/init.sh writes a line such as
 * "3f804000.i2c alt0 2 3" to this module's parameter `claim` for each device in config.txt.
 */
#include <linux/module.h>
#include <linux/pinctrl/consumer.h>
#include <linux/pinctrl/machine.h>
#include <linux/pinctrl/pinctrl.h>
#include <linux/pinctrl/pinmux.h>
#include <linux/platform_device.h>
#include <linux/slab.h>

#define CONTROLLER "3f200000.gpio"
#define LABEL "pinctrl-bcm2835"
#define PIN_COUNT 54
#define FIRST_GPIO 512

static const char *const functions[] = { "gpio_in", "gpio_out", "alt0" };
static struct pinctrl_pin_desc pins[PIN_COUNT];
static const char *pin_names[PIN_COUNT];

/* Each pin is a group of its own, and can take any function. */
static int count_groups(struct pinctrl_dev *controller)
{
	return PIN_COUNT;
}

static const char *name_group(struct pinctrl_dev *controller, unsigned int group)
{
	return pin_names[group];
}

static int list_pins(struct pinctrl_dev *controller, unsigned int group,
		     const unsigned int **numbers, unsigned int *count)
{
	*numbers = &pins[group].number;
	*count = 1;
	return 0;
}

static int count_functions(struct pinctrl_dev *controller)
{
	return ARRAY_SIZE(functions);
}

static const char *name_function(struct pinctrl_dev *controller, unsigned int function)
{
	return functions[function];
}

static int list_groups(struct pinctrl_dev *controller, unsigned int function,
		       const char *const **names, unsigned int *count)
{
	*names = pin_names;
	*count = PIN_COUNT;
	return 0;
}

static int set_function(struct pinctrl_dev *controller, unsigned int function, unsigned int group)
{
	return 0;
}

static const struct pinctrl_ops group_operations = {
	.get_groups_count = count_groups,
	.get_group_name = name_group,
	.get_group_pins = list_pins,
};

static const struct pinmux_ops function_operations = {
	.get_functions_count = count_functions,
	.get_function_name = name_function,
	.get_function_groups = list_groups,
	.set_mux = set_function,
	.strict = true,
};

static struct pinctrl_desc description = {
	.name = LABEL,
	.owner = THIS_MODULE,
	.pins = pins,
	.npins = PIN_COUNT,
	.pctlops = &group_operations,
	.pmxops = &function_operations,
};

static struct pinctrl_gpio_range gpio_range = {
	.name = LABEL,
	.base = FIRST_GPIO,
	.npins = PIN_COUNT,
};

/* gpio-sim.sed makes the GPIO chip call these two. */
int virtual_pi_request(unsigned int pin)
{
	return pinctrl_gpio_request(FIRST_GPIO + pin);
}
EXPORT_SYMBOL_GPL(virtual_pi_request);

void virtual_pi_release(unsigned int pin)
{
	pinctrl_gpio_free(FIRST_GPIO + pin);
}
EXPORT_SYMBOL_GPL(virtual_pi_release);

/*
 * The line is a device's name, and then each function followed by its pins. Nothing is freed,
 * since the kernel keeps pointers into the words and the map until the machine stops.
 */
static int claim(const char *line, const struct kernel_param *unused)
{
	char **words = argv_split(GFP_KERNEL, line, NULL);
	struct pinctrl_map *map = kcalloc(PIN_COUNT, sizeof(*map), GFP_KERNEL);
	struct platform_device *holder;
	const char *function = NULL;
	unsigned int pin, count = 0;

	for (char **word = words + 1; *word; word++) {
		if (kstrtouint(*word, 10, &pin))
			function = *word;
		else if (pin >= PIN_COUNT || count == PIN_COUNT)
			return -ERANGE;
		else
			map[count++] = (struct pinctrl_map)PIN_MAP_MUX_GROUP_DEFAULT(
				words[0], CONTROLLER, pin_names[pin], function);
	}
	holder = platform_device_register_simple(words[0], PLATFORM_DEVID_NONE, NULL, 0);
	if (IS_ERR(holder))
		return PTR_ERR(holder);
	return pinctrl_register_mappings(map, count) ?:
	       PTR_ERR_OR_ZERO(pinctrl_get_select_default(&holder->dev));
}

static const struct kernel_param_ops claim_operations = { .set = claim };
module_param_cb(claim, &claim_operations, NULL, 0200);

static int __init virtual_pinctrl_init(void)
{
	struct platform_device *device;
	struct pinctrl_dev *controller;

	for (unsigned int pin = 0; pin < PIN_COUNT; pin++) {
		pin_names[pin] = kasprintf(GFP_KERNEL, "gpio%u", pin);
		pins[pin] = (struct pinctrl_pin_desc)PINCTRL_PIN(pin, pin_names[pin]);
	}
	device = platform_device_register_simple(CONTROLLER, PLATFORM_DEVID_NONE, NULL, 0);
	controller = pinctrl_register(&description, &device->dev, NULL);
	if (IS_ERR(controller))
		return PTR_ERR(controller);
	pinctrl_add_gpio_range(controller, &gpio_range);
	return 0;
}

module_init(virtual_pinctrl_init);
MODULE_LICENSE("Dual MIT/GPL");
