import type { VehicleInput, VehicleSettings, VehicleState } from '../types/vehicles.js';
import { View } from './view.js';

/** A dynamic body on wheels. */
export class Vehicle extends View {
  get #raw() {
    return this.link.full('vehicles');
  }

  /** Changes the inputs that are given. They hold until they are changed again. */
  setInput(input: Partial<VehicleInput>): void {
    this.#raw.set_input(this.entity, input);
  }

  /** Chooses a gear of a manual gearbox. -1 is reverse and 0 neutral. */
  setGear(gear: number): void {
    this.#raw.set_gear(this.entity, gear);
  }

  /** Forwards, in m/s. */
  get speed(): number {
    return this.#raw.vehicle_speed(this.entity);
  }

  /** Its engine, gear and wheels. */
  state(): VehicleState {
    return this.#raw.vehicle_state(this.entity) as VehicleState;
  }

  /** What it is made of. */
  settings(): Required<VehicleSettings> {
    return this.#raw.vehicle_settings(this.entity) as Required<VehicleSettings>;
  }

  /** Changes the settings that are given. */
  configure(options: VehicleSettings): void {
    this.#raw.configure_vehicle(this.entity, options);
  }

  /** Seven numbers for each wheel, as `world.poses` gives them. A wheel's axle is its X. */
  wheelPoses(into?: Float32Array): Float32Array {
    return this.link.reply(this.#raw.wheel_poses(this.entity, false)).rows(7, into);
  }

  /** The same between the last two steps, for drawing. */
  interpolatedWheelPoses(into?: Float32Array): Float32Array {
    return this.link.reply(this.#raw.wheel_poses(this.entity, true)).rows(7, into);
  }
}
